gavel_tests(batches workspace gavel_archive gavel_grading gavel_formats ${PUGIXML})
# One folder below the top, as gavel is, so that it finds the zip module.
set_target_properties(batches_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
