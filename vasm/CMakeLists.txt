pkg_check_modules(CAPSTONE REQUIRED capstone) # each target names its disassembler
kiln_library(kiln_vasm USES kiln_base)
