# The hooks call no library, so the compiler must add no calls of its own.
add_compile_options(-O2 -fPIC -fvisibility=hidden -fno-builtin -fno-exceptions -fno-stack-protector -fno-sanitize=all)
add_library(trace_hooks OBJECT hooks.cpp)
target_include_directories(trace_hooks PRIVATE "${PROJECT_SOURCE_DIR}")
add_custom_command(
  OUTPUT "${libexec}/trace/hooks.o"
  COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_OBJECTS:trace_hooks> "${libexec}/trace/hooks.o"
  DEPENDS trace_hooks $<TARGET_OBJECTS:trace_hooks>
  VERBATIM)
add_custom_target(trace_object DEPENDS "${libexec}/trace/hooks.o")
add_dependencies(gavel trace_object)

foreach(file IN ITEMS hooks.py instrument.py)
  configure_file(${file} "${libexec}/trace/${file}" COPYONLY)
endforeach()
