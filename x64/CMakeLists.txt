kiln_library(kiln_x64 USES kiln_vasm)
