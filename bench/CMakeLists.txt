# Microbenchmarks. They are built on request: cmake --build build --target microbenchmarks
find_package(benchmark REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
add_executable(microbenchmarks EXCLUDE_FROM_ALL ${sources})
target_link_libraries(microbenchmarks PRIVATE gavel_input benchmark::benchmark_main)

# For inference.py, also on request.
add_executable(compare_descriptions EXCLUDE_FROM_ALL compare_descriptions.cpp)
target_link_libraries(compare_descriptions PRIVATE gavel_input)
set_target_properties(compare_descriptions PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
