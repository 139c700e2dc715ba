kiln_library(kiln_hhir USES kiln_regions kiln_vasm)
