name: a
time_limit: 1
memory_limit: 64
infile: ""
n_input: 1
score_type: GroupMin
score_type_parameters: [[100, "00."], {max_score: 1, testcases: ["000"]}]
