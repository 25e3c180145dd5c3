find_library(CMARK libcmark-gfm.a REQUIRED)
find_library(CMARK_EXTENSIONS libcmark-gfm-extensions.a REQUIRED)

gavel_layer(statement . WITH_SUBFOLDERS PARTS source page USES problem infer
            LINKS fmt::fmt nlohmann_json::nlohmann_json ${CMARK_EXTENSIONS} ${CMARK} ${CRYPTO})

file(GLOB files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/config" "${PROJECT_SOURCE_DIR}/config/statement/*")
foreach(file IN LISTS files)
  configure_file("${PROJECT_SOURCE_DIR}/config/${file}" "${PROJECT_BINARY_DIR}/share/gavel/${file}" COPYONLY)
endforeach()
