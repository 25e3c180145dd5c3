gavel_tests(commands workspace gavel_cache)
