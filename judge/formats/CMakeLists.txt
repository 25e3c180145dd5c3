find_library(PUGIXML libpugixml.a REQUIRED)
gavel_layer(formats . USES problem archive LINKS fmt::fmt ${PUGIXML} ${CRYPTO})
