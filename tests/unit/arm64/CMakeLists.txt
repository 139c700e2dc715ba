kiln_unit_tests(arm64 kiln_arm64 capstone)
