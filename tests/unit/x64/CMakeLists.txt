kiln_unit_tests(x64 kiln_x64 capstone)
