gavel_layer(protocols . USES toolchain LINKS fmt::fmt)

# Each file NAME_protocol.cpp defines `Protocol NAME_protocol()`, and that is all it takes to add one.
file(GLOB protocol_sources CONFIGURE_DEPENDS *_protocol.cpp)
foreach(source IN LISTS protocol_sources)
  cmake_path(GET source STEM name)
  string(APPEND declarations "Protocol ${name}();\n")
  string(APPEND calls "${name}(), ")
endforeach()
configure_file(protocol_list.cpp.in protocol_list.cpp @ONLY)
target_sources(gavel_protocols PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/protocol_list.cpp")
