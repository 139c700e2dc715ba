pkg_check_modules(CAPSTONE REQUIRED capstone)
kiln_library(kiln_x64 USES kiln_vasm)
