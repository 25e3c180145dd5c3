gavel_tests(statement workspace gavel_statement)
# The library finds its headings beside the folder of the running program.
set_target_properties(statement_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
