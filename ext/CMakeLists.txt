kiln_library(kiln_ext USES kiln_vm)
kiln_add_stubs(kiln_ext ext)

# An extension that needs a system library links it to kiln_ext in its own libraries.cmake.
file(GLOB library_lists CONFIGURE_DEPENDS */libraries.cmake)
foreach(list ${library_lists})
    include(${list})
endforeach()
