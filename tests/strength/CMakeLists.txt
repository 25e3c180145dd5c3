gavel_tests(strength workspace gavel_search)
