gavel_tests(jobs workspace gavel_batch)
