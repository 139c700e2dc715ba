kiln_unit_tests(data kiln_host)
