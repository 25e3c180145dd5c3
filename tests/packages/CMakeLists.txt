gavel_tests(packages workspace gavel_grading)
