kiln_unit_tests(syntax kiln_syntax)
