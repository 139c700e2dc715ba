# libkiln.a. The layers are linked into one object whose only global names are kiln.h's and jemalloc's options,
# so that the engine's own cannot clash with a host's. KILN_SYSTEM_LIBRARIES is what a host links besides.
set(archives)
set(KILN_SYSTEM_LIBRARIES)
set(pending kiln_host)
while(pending)
    list(POP_FRONT pending item)
    if(TARGET ${item})
        get_target_property(kind ${item} TYPE)
        if(kind STREQUAL STATIC_LIBRARY)
            list(APPEND archives ${item})
        endif()
        get_target_property(uses ${item} INTERFACE_LINK_LIBRARIES)
        if(uses)
            list(APPEND pending ${uses})
        endif()
    elseif(NOT item MATCHES "^::@") # CMake's note of a directory
        string(REGEX REPLACE "^(.*/lib|-l)?([^-][^.]*).*" "-l\\2" flag ${item})
        list(APPEND KILN_SYSTEM_LIBRARIES ${flag})
    endif()
endwhile()
list(REMOVE_DUPLICATES archives)
list(REMOVE_DUPLICATES KILN_SYSTEM_LIBRARIES)
list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archive_files)

add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/libkiln.a
    COMMAND ${CMAKE_LINKER} -r -o kiln.o $<TARGET_OBJECTS:kiln_host> --start-group ${archive_files} --end-group
    COMMAND ${CMAKE_OBJCOPY} --strip-debug --wildcard --keep-global-symbol=kiln_*
        --keep-global-symbol=malloc_conf kiln.o
    COMMAND ${CMAKE_AR} rcs ${PROJECT_BINARY_DIR}/libkiln.a kiln.o
    DEPENDS kiln_host $<TARGET_OBJECTS:kiln_host> ${archives}
    COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(libkiln-static ALL DEPENDS ${PROJECT_BINARY_DIR}/libkiln.a)
