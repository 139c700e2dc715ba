kiln_unit_tests(host kiln_host)
