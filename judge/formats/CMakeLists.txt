gavel_layer(formats . WITH_SUBFOLDERS USES statement archive LINKS fmt::fmt ${PUGIXML} ${CRYPTO})

# A format that needs more from the build says so in its own folder.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
