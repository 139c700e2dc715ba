kiln_library(kiln_vasm USES kiln_base)
