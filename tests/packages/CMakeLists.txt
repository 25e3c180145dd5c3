gavel_tests(packages workspace)
