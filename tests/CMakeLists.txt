find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(RAPIDCHECK rapidcheck REQUIRED)
include(GoogleTest)

# Test code is mostly macros; optimising it would double the build time.
add_compile_options(-O0)
add_compile_definitions(GAVEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" GAVEL_BUILD_DIR="${PROJECT_BINARY_DIR}")

# The tests of one ctest run share a cache, which starts empty, so that no test can rely on an earlier run.
add_test(NAME empty_the_shared_cache COMMAND "${CMAKE_COMMAND}" -E rm -rf "${PROJECT_BINARY_DIR}/test-cache")
set_tests_properties(empty_the_shared_cache PROPERTIES FIXTURES_SETUP empty_cache)

# gavel_tests(FOLDER library...) makes the test program FOLDER_tests from the .cpp files in FOLDER.
function(gavel_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${folder}/*.cpp")
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600 FIXTURES_REQUIRED empty_cache)
endfunction()

# For tests that run the gavel program.
add_library(workspace STATIC support/workspace.cpp)
target_link_libraries(workspace PUBLIC gavel_system GTest::gmock PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(workspace gavel)

gavel_tests(checkers gavel_checkers ${RAPIDCHECK})
add_dependencies(checkers_tests gavel_header_check)
gavel_tests(generators gavel_generators ${RAPIDCHECK})
gavel_tests(input gavel_input ${RAPIDCHECK})
gavel_tests(yaml gavel_yaml)

# The other folders say for themselves what they need.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
