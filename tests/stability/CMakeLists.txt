gavel_tests(stability workspace)
