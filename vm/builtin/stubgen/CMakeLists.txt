file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(kiln-stubgen ${sources})
target_link_libraries(kiln-stubgen PRIVATE kiln_syntax kiln_base)

# One run reads every stub, since their constants and aliases refer to each other.
set(root ${PROJECT_SOURCE_DIR})
set(output ${PROJECT_BINARY_DIR}/generated)
file(GLOB_RECURSE vm_stubs CONFIGURE_DEPENDS RELATIVE ${root} ${root}/vm/*.stub.php)
list(TRANSFORM KILN_EXTENSIONS REPLACE ".+" "${root}/ext/\\0/*.stub.php" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE ext_stubs CONFIGURE_DEPENDS RELATIVE ${root} ${patterns})

set(generated ${output}/builtin_index.c)
set(ext_sources ${generated})
foreach(layer vm ext)
    foreach(stub ${${layer}_stubs})
        string(REGEX REPLACE "php$" "" stem ${output}/${stub})
        get_filename_component(folder ${stem} DIRECTORY)
        file(MAKE_DIRECTORY ${folder})
        list(APPEND generated ${stem}h ${stem}c)
        list(APPEND inputs ${root}/${stub})
        list(APPEND ${layer}_sources ${stem}c)
    endforeach()
    set_property(GLOBAL PROPERTY KILN_STUB_SOURCES_${layer} ${${layer}_sources})
endforeach()

add_custom_command(
    OUTPUT ${output}/stubs.stamp
    BYPRODUCTS ${generated}
    COMMAND kiln-stubgen ${root} ${output} ${vm_stubs} ${ext_stubs}
    COMMAND ${CMAKE_COMMAND} -E touch ${output}/stubs.stamp
    DEPENDS kiln-stubgen ${inputs}
    COMMENT "Generating the builtins' tables")
add_custom_target(stubs DEPENDS ${output}/stubs.stamp)

# kiln_add_stubs(TARGET LAYER): compiles the tables of that layer's stubs into the target.
function(kiln_add_stubs target layer)
    get_property(sources GLOBAL PROPERTY KILN_STUB_SOURCES_${layer})
    set_source_files_properties(${sources} PROPERTIES GENERATED ON)
    target_sources(${target} PRIVATE ${sources})
    add_dependencies(${target} stubs)
endfunction()
