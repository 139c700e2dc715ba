kiln_unit_tests(vasm kiln_code m)
