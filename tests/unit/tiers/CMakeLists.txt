kiln_unit_tests(tiers kiln_host)
