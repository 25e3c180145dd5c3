gavel_tests(contestant workspace)
