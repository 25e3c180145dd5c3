add_executable(restricted restricted/main.cpp)
target_link_libraries(restricted PRIVATE ${SECCOMP})

gavel_tests(sandbox workspace gavel_run)
target_compile_definitions(sandbox_tests PRIVATE RESTRICTED="$<TARGET_FILE:restricted>")
add_dependencies(sandbox_tests restricted)
# Some of the tests use a Runner, which finds the supervisor beside the folder of the running program.
set_target_properties(sandbox_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
