kiln_library(kiln_syntax USES kiln_base m)
