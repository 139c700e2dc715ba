pkg_check_modules(XXHASH REQUIRED libxxhash)
kiln_library(kiln_base USES Threads::Threads)
