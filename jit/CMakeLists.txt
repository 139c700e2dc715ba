add_subdirectory(code)

file(GLOB sources CONFIGURE_DEPENDS *.c tools/*.c)
add_library(kiln_jit STATIC ${sources})
target_link_libraries(kiln_jit PUBLIC kiln_hhir kiln_code)
