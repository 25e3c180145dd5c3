gavel_tests(grading workspace gavel_grading gavel_formats)
# It uses Gavel as a library, which finds its parts beside the folder of the running program.
set_target_properties(grading_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
