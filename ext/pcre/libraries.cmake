pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8)
target_link_libraries(kiln_ext PUBLIC PkgConfig::PCRE2)
