add_subdirectory(syntax)

pkg_check_modules(JEMALLOC REQUIRED IMPORTED_TARGET jemalloc)
kiln_library(kiln_vm
    FOLDERS array builtin bytecode compiler heap interp object request value
    USES kiln_syntax kiln_base PkgConfig::JEMALLOC m)
