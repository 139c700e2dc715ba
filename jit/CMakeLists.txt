add_subdirectory(code)

file(GLOB sources CONFIGURE_DEPENDS *.c frames/*.c freeing/*.c saved/*.c tiers/*.c tools/*.c tools/*.S)
set_source_files_properties(tools/dump_page_head.S PROPERTIES
    OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/tools/dump_page_head.html)
add_library(kiln_jit STATIC ${sources})
target_link_libraries(kiln_jit PUBLIC kiln_hhir kiln_code)
