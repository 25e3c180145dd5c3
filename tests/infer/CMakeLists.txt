gavel_tests(infer workspace gavel_infer)
