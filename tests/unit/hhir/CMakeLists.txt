kiln_unit_tests(hhir kiln_host)
