
# For a class:
# deadline: 2030-03-01 23:59
# late_credit: 0.5

# For DOMjudge:
# start_time: 2030-03-01T10:00:00+01:00
# duration: 5:00:00

# For each problem that does not say otherwise:
settings:
  # author: Your name
  # license: cc by-sa
  # checker: prompts

# In order: the first is A. A student's total is the sum of each score times its weight.
problems:
