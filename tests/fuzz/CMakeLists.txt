# libFuzzer targets, which scripts/fuzz builds and runs. Other builds only list them for the linter.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_custom_target(fuzzers)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(fuzz_${name} PRIVATE gavel_formats gavel_infer gavel_batch)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  # Gavel's own files are found beside the program's folder.
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  add_dependencies(fuzzers fuzz_${name})
endforeach()
add_dependencies(fuzz_inference gavel_module_html)
