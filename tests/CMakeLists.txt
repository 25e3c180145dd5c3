find_package(GTest REQUIRED)
find_library(RAPIDCHECK rapidcheck REQUIRED)
include(GoogleTest)

# gavel_tests(FOLDER library...) makes one test program from the .cpp files in FOLDER.
function(gavel_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  # Test code is mostly macros; optimising it would double the build time.
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_compile_definitions(${folder}_tests PRIVATE GAVEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                     GAVEL_BUILD_DIR="${PROJECT_BINARY_DIR}")
  target_link_libraries(${folder}_tests PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
endfunction()

gavel_tests(checkers gavel_checkers ${RAPIDCHECK})
gavel_tests(generators gavel_generators ${RAPIDCHECK})
gavel_tests(input gavel_input ${RAPIDCHECK})
gavel_tests(yaml gavel_yaml)
