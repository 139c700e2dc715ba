kiln_unit_tests(regions kiln_host)
