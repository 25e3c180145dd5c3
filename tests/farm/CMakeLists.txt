if(GAVEL_FARM)
  find_package(PostgreSQL REQUIRED)
  gavel_tests(farm workspace PostgreSQL::PostgreSQL)
endif()
