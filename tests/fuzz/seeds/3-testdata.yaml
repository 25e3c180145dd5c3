on_reject: continue
grading: default
grader_flags: min first_error accept_if_any_accepted
accept_score: 30
reject_score: 0
range: 0 inf
input_validator_flags: {name: a.cpp, flags: n=5}
output_validator_flags: case_sensitive float_tolerance 1e-6
