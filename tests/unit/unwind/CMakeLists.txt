# A plain program, since the walk must end in main.
add_executable(test-unwind EXCLUDE_FROM_ALL unwind_test.c)
target_link_libraries(test-unwind PRIVATE kiln_code)
target_compile_options(test-unwind PRIVATE -fomit-frame-pointer -fno-optimize-sibling-calls)
set_target_properties(test-unwind PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unit)
add_dependencies(unit-tests test-unwind)
