max_score: 40
score_aggregation: min
require_pass: [sample]
args: [a]
input_validator_args: {a: [n, "5"]}
output_validator_args: [space_change_sensitive]
