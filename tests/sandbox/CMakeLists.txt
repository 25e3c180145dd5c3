add_executable(restricted restricted/main.cpp)
target_link_libraries(restricted PRIVATE ${SECCOMP})

gavel_tests(sandbox workspace)
target_compile_definitions(sandbox_tests PRIVATE RESTRICTED="$<TARGET_FILE:restricted>")
add_dependencies(sandbox_tests restricted)
