# Microbenchmarks. They are built on request: cmake --build build --target microbenchmarks
find_package(benchmark REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
add_executable(microbenchmarks EXCLUDE_FROM_ALL ${sources})
target_link_libraries(microbenchmarks PRIVATE gavel_input benchmark::benchmark_main)
