kiln_library(kiln_regions USES kiln_profiling)
