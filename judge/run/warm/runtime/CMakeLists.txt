# The runtime calls no library, so the compiler must add no calls of its own.
add_compile_options(-O2 -fPIC -fvisibility=hidden -fno-builtin -fno-exceptions -fno-rtti -fno-stack-protector
                    -fno-sanitize=all -fcf-protection=none)
include_directories("${PROJECT_SOURCE_DIR}")

add_library(warm_servers OBJECT kernel.cpp cases.cpp saved_pages.cpp snapshot.cpp address_space.cpp
                                snapshot_server.cpp system_calls.cpp fork_server.cpp)
add_library(warm_entry OBJECT linked_entry.cpp)

add_custom_command(
  OUTPUT "${libexec}/warm.o"
  COMMAND "${CMAKE_LINKER}" -r -o "${libexec}/warm.o" $<TARGET_OBJECTS:warm_servers> $<TARGET_OBJECTS:warm_entry>
  DEPENDS warm_servers warm_entry $<TARGET_OBJECTS:warm_servers> $<TARGET_OBJECTS:warm_entry>
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(warm_object DEPENDS "${libexec}/warm.o")

add_library(warm MODULE library_entry.cpp $<TARGET_OBJECTS:warm_servers>)
target_link_options(warm PRIVATE -nostdlib -Wl,--no-undefined)
set_target_properties(warm PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${libexec}")

foreach(file IN ITEMS warm.py warm.cjs java/GavelWarm.java java/ClassFile.java java/JvmState.java)
  configure_file(${file} "${libexec}/${file}" COPYONLY)
endforeach()
add_dependencies(gavel warm_object warm)
