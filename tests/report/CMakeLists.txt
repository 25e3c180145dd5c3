gavel_tests(report workspace gavel_grading)
