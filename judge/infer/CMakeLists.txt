find_package(LibXml2 REQUIRED)

gavel_layer(infer . PARTS text layout rules USES input system LINKS fmt::fmt ${CMAKE_DL_LIBS})
file(GLOB part_sources CONFIGURE_DEPENDS text/*.cpp layout/*.cpp rules/*.cpp)
target_sources(gavel_infer PRIVATE ${part_sources})
gavel_module(html text/module/libxml_html.cpp LibXml2::LibXml2)
