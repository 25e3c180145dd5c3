if(GAVEL_FARM)
  find_package(PostgreSQL REQUIRED)
  gavel_tests(farm workspace gavel_farm PostgreSQL::PostgreSQL)
endif()
