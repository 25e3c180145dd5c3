problem_format_version: 2025-09
name: {en: A, sv: B}
uuid: b
type: [scoring, interactive, multi-pass]
validation: custom score
validator_flags: float_tolerance 1e-6
grading: {objective: min}
constants: {n: 5, m: {value: 6, tex: six}}
languages: [cpp, python3]
allow_file_writing: true
limits:
  memory: 64
  output: 8
  code: 1
  time_limit: 1.5
  time_resolution: 0.5
  validation_passes: 3
  time_multipliers: {ac_to_time_limit: 2, time_limit_to_tle: 1.5}
