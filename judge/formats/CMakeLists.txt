find_library(PUGIXML libpugixml.a REQUIRED)
gavel_layer(formats . WITH_SUBFOLDERS USES problem archive LINKS fmt::fmt ${PUGIXML} ${CRYPTO})

# `convert` writes these into the packages that it makes.
foreach(name IN ITEMS comparer validator)
  gavel_public_header(${name} judge/formats/standalone/${name}.hpp)
  add_dependencies(gavel_formats gavel_header_${name})
endforeach()
