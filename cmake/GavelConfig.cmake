# find_package(Gavel) gives Gavel::headers: <gavel/gen.hpp> and <gavel/check.hpp>.
if(NOT TARGET Gavel::headers)
  get_filename_component(_gavel_include "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)
  add_library(Gavel::headers INTERFACE IMPORTED)
  set_target_properties(Gavel::headers PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_gavel_include}"
                                                  INTERFACE_COMPILE_FEATURES cxx_std_17)
endif()
