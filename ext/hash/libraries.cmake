pkg_check_modules(NETTLE REQUIRED IMPORTED_TARGET nettle)
find_package(ZLIB REQUIRED)
target_link_libraries(kiln_ext PUBLIC PkgConfig::NETTLE ZLIB::ZLIB)
