add_subdirectory(syntax)
add_subdirectory(builtin/stubgen)

pkg_check_modules(JEMALLOC REQUIRED IMPORTED_TARGET GLOBAL jemalloc)
kiln_library(kiln_vm
    FOLDERS array builtin bytecode compiler heap interp lattice object request value
    EXCEPT stubgen
    USES kiln_syntax kiln_base PkgConfig::JEMALLOC m)
kiln_add_stubs(kiln_vm vm)

if(KILN_SANITIZE)
    # Unoptimized, each inlined handler keeps its own locals, and one PHP call takes 100 KB of stack.
    set_property(SOURCE interp/run/interpreter.c APPEND PROPERTY COMPILE_OPTIONS -Og --param=asan-stack=0)
endif()
