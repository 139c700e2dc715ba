# The programs link the engine statically, which starts sooner; other hosts use libkiln.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(kiln_host OBJECT ${sources})
target_compile_definitions(kiln_host PRIVATE KILN_VERSION="${PROJECT_VERSION}")
target_link_libraries(kiln_host PUBLIC kiln_jit kiln_ext Threads::Threads)
add_dependencies(kiln_host stubs)

add_library(libkiln SHARED)
target_link_libraries(libkiln PRIVATE kiln_host)
target_link_options(libkiln PRIVATE LINKER:--no-undefined)
set_target_properties(libkiln PROPERTIES
    OUTPUT_NAME kiln
    SOVERSION ${PROJECT_VERSION_MAJOR}
    VERSION ${PROJECT_VERSION}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_library(kiln_options OBJECT options/options.c)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(kiln ${cli_sources})
file(GLOB server_sources CONFIGURE_DEPENDS server/program/*.c)
add_executable(kiln-server ${server_sources})

# What kiln-server and `kiln -S` share.
include(${PROJECT_SOURCE_DIR}/cmake/Llhttp.cmake)
kiln_library(kiln_serving FOLDERS server EXCEPT program USES llhttp kiln_base)

# The shared jemalloc loads libstdc++, which takes a third of the time of an empty script.
find_library(JEMALLOC_ARCHIVE libjemalloc_pic.a)
foreach(program kiln kiln-server)
    if(JEMALLOC_ARCHIVE AND NOT KILN_MALLOC_HEAP)
        target_link_libraries(${program} PRIVATE ${JEMALLOC_ARCHIVE})
        target_link_options(${program} PRIVATE LINKER:--as-needed LINKER:--undefined=malloc)
    endif()
    target_link_libraries(${program} PRIVATE kiln_options kiln_serving kiln_host)
endforeach()

add_executable(embed ${PROJECT_SOURCE_DIR}/examples/embed.c)
target_include_directories(embed PRIVATE .)
target_link_libraries(embed PRIVATE jemalloc libkiln Threads::Threads)

add_subdirectory(prof)
