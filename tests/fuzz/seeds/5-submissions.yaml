accepted:
  permitted: [AC]
"{accepted,other}/*.cpp":
  required: [WA, RTE]
  score: [10, 20]
  message: no
  language: cpp
  entrypoint: a
  model_solution: true
  secret/g:
    use_for_time_limit: lower
