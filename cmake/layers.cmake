# gavel_layer(NAME FOLDER [USES target...] [LINKS library...])
# Makes the library gavel_NAME from the .cpp files directly in FOLDER. USES names the layers below it;
# LINKS names outside libraries, which stay private.
function(gavel_layer name folder)
  cmake_parse_arguments(ARG "" "" "USES;LINKS" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
  if(sources)
    add_library(gavel_${name} STATIC ${sources})
    target_link_libraries(gavel_${name} PRIVATE ${ARG_LINKS})
    set(scope PUBLIC)
  else()
    add_library(gavel_${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(gavel_${name} ${scope} "${PROJECT_SOURCE_DIR}")
  list(TRANSFORM ARG_USES PREPEND gavel_)
  target_link_libraries(gavel_${name} ${scope} ${ARG_USES})
endfunction()

# gavel_public_header(NAME ENTRY)
# Joins ENTRY and the project headers that it includes into include/gavel/NAME.hpp, which stands alone.
function(gavel_public_header name entry)
  set(output "${PROJECT_BINARY_DIR}/include/gavel/${name}.hpp")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DENTRY=${entry}" "-DOUTPUT=${output}"
            "-DDEPFILE=${CMAKE_CURRENT_BINARY_DIR}/${name}.d" -P "${PROJECT_SOURCE_DIR}/cmake/join_header.cmake"
    DEPENDS "${PROJECT_SOURCE_DIR}/cmake/join_header.cmake"
    DEPFILE "${CMAKE_CURRENT_BINARY_DIR}/${name}.d"
    VERBATIM)
  add_custom_target(gavel_header_${name} ALL DEPENDS "${output}")
endfunction()
