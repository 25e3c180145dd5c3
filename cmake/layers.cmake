# gavel_layer(NAME FOLDER [WITH_SUBFOLDERS] [PARTS subfolder...] [USES target...] [LINKS library...])
# Makes the library gavel_NAME from the .cpp files directly in FOLDER, or also from those below it. USES names
# the layers below it; LINKS names outside libraries, which stay private. PARTS lists subfolders from the lowest
# up, each of which may include only from those before it.
function(gavel_layer name folder)
  cmake_parse_arguments(ARG "WITH_SUBFOLDERS" "" "PARTS;USES;LINKS" ${ARGN})
  set(glob GLOB)
  if(ARG_WITH_SUBFOLDERS)
    set(glob GLOB_RECURSE)
  endif()
  file(${glob} sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
  if(sources)
    add_library(gavel_${name} STATIC ${sources})
    target_link_libraries(gavel_${name} PRIVATE ${ARG_LINKS})
    set(scope PUBLIC)
  else()
    add_library(gavel_${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(gavel_${name} ${scope} "${PROJECT_SOURCE_DIR}")
  set(below ${ARG_USES})
  foreach(part IN LISTS ARG_PARTS)
    gavel_record_layer(${name}/${part} "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${part}" ${below})
    set(below ${name}/${part})
  endforeach()
  gavel_record_layer(${name} "${CMAKE_CURRENT_SOURCE_DIR}/${folder}" ${below})
  list(TRANSFORM ARG_USES PREPEND gavel_)
  target_link_libraries(gavel_${name} ${scope} ${ARG_USES})
endfunction()

# Every build checks that includes point only down the layers.
set(layer_table "${PROJECT_BINARY_DIR}/layer_table.cmake")
file(WRITE "${layer_table}" "")
add_custom_target(check_layers ALL COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DTABLE=${layer_table}"
                                           -P "${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake" VERBATIM)

# gavel_record_layer(NAME FOLDER layer...) tells that check of a layer, and of the layers that it uses.
function(gavel_record_layer name folder)
  file(REAL_PATH "${folder}" folder)
  file(REAL_PATH "${PROJECT_SOURCE_DIR}" root)
  file(RELATIVE_PATH folder "${root}" "${folder}")
  list(TRANSFORM ARGN REPLACE ".+" "\\0 \${below_\\0}" OUTPUT_VARIABLE below)
  list(JOIN below " " below)
  file(APPEND "${layer_table}" "list(APPEND layers ${name})\n"
                               "set(folder_${name} ${folder})\nset(below_${name} ${below})\n"
                               "list(REMOVE_DUPLICATES below_${name})\n")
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
