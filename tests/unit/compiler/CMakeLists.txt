kiln_unit_tests(compiler kiln_host)
