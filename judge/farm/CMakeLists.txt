gavel_layer(farm . USES grading formats LINKS ${CMAKE_DL_LIBS})

option(GAVEL_FARM "Build the farm's link to PostgreSQL, which needs libpq" ON)
if(GAVEL_FARM)
  find_package(PostgreSQL REQUIRED)
  gavel_module(postgres module/libpq_connection.cpp PostgreSQL::PostgreSQL)
  configure_file(schema.sql "${PROJECT_BINARY_DIR}/share/gavel/farm.sql" COPYONLY)
endif()
