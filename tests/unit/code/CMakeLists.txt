kiln_unit_tests(code kiln_code)
