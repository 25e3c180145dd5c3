solution: /submissions/accepted/a.cpp
random_salt: x
generators:
  both: [a.cpp, a.in]
data:
  sample:
    data:
      - one: {in: "1", ans: "1", out: "1"}
      - "": {copy: a}
  secret:
    data:
      g:
        test_group.yaml: {max_score: 100}
        include: [one]
        retries: 2
        data:
          - plain: a.cpp {seed} {name}
          - many: {generate: "both {seed:1} {count}", count: 2..=4, yaml: {args: [a]}}
  invalid_input:
    data:
      none: {in: ""}
