gavel_tests(build workspace)
target_compile_definitions(build_tests PRIVATE CMAKE_PROGRAM="${CMAKE_COMMAND}")
