gavel_layer(cli . USES report LINKS fmt::fmt Boost::program_options)
target_compile_definitions(gavel_cli PRIVATE GAVEL_VERSION="${PROJECT_VERSION}")

# Each file in commands/ is one command.
file(GLOB command_sources CONFIGURE_DEPENDS commands/*.cpp)
foreach(source IN LISTS command_sources)
  cmake_path(GET source STEM name)
  string(APPEND declarations "Command ${name}_command();\n")
  string(APPEND calls "${name}_command(), ")
endforeach()
configure_file(command_list.cpp.in command_list.cpp @ONLY)
target_sources(gavel_cli PRIVATE ${command_sources} "${CMAKE_CURRENT_BINARY_DIR}/command_list.cpp")
