kiln_unit_tests(services kiln_host)
