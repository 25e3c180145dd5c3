gavel_tests(other_judges workspace gavel_cache)
