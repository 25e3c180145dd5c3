gavel_tests(contests workspace ${PUGIXML})
