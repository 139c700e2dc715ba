# Read by cpack. The libraries that are loaded at first use are hidden from dpkg-shlibdeps, so the package
# recommends whatever belongs to the -dev packages that it was built with: what they need at their own version.
file(STRINGS ${CPACK_KILN_PACKAGE_LIST} packages REGEX "-dev$")
list(FILTER packages EXCLUDE REGEX "criterion|capstone|jemalloc")
execute_process(COMMAND dpkg-query --show "--showformat=\${Depends}, " ${packages}
    OUTPUT_VARIABLE needs ERROR_QUIET)
string(REGEX MATCHALL "[a-z0-9.+-]+ \\(= " libraries "${needs}")
list(TRANSFORM libraries REPLACE " .*" "")
list(FILTER libraries EXCLUDE REGEX "-dev$")
list(FILTER libraries INCLUDE REGEX "^lib")
list(REMOVE_DUPLICATES libraries)
list(JOIN libraries ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
