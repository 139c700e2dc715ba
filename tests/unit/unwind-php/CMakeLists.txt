# A plain program, since the walk must end in main.
add_executable(test-unwind-php EXCLUDE_FROM_ALL unwind_php_test.c)
target_link_libraries(test-unwind-php PRIVATE kiln_host)
target_compile_options(test-unwind-php PRIVATE -fomit-frame-pointer -fno-optimize-sibling-calls)
set_target_properties(test-unwind-php PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unit)
add_dependencies(unit-tests test-unwind-php)
