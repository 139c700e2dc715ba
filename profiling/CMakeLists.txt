kiln_library(kiln_profiling USES kiln_ext)
