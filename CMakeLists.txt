cmake_minimum_required(VERSION 3.25)
project(Gavel VERSION 0.1.0 LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Files are compiled and linted in batches, since most of the time goes into the same headers. So the names in
# the unnamed namespaces of one target must differ.
option(CMAKE_UNITY_BUILD "Compile source files in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 10)
# g++ 12 reports overlapping copies inside std::string that cannot happen (GCC bug 105329).
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
# To g++, a file in a batch looks like a header.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

include(CTest)
include(cmake/layers.cmake)

add_subdirectory(checkers)
add_subdirectory(generators)
# Optimising instrumented code takes longer than it saves in the end-to-end tests.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize" AND NOT CMAKE_CXX_FLAGS MATCHES "fuzzer")
  add_compile_options(-O0)
endif()
# Clang and g++ mangle one of fmt 9's templates differently, so Clang cannot link to a libfmt that g++ has built.
add_compile_definitions($<$<CXX_COMPILER_ID:Clang>:FMT_HEADER_ONLY>)
add_subdirectory(judge)
# The supervisor is linked statically, and a program's peak memory starts from the supervisor's, so it never
# carries a sanitizer. Nor does the warm runtime, which calls no library.
target_compile_options(gavel-supervisor PRIVATE -O2 -fno-sanitize=all)
target_link_options(gavel-supervisor PRIVATE -fno-sanitize=all)
if(TARGET warm)
  target_link_options(warm PRIVATE -fno-sanitize=all)
endif()
include(cmake/install.cmake)
if(BUILD_TESTING)
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
