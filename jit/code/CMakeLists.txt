pkg_check_modules(UNWIND REQUIRED IMPORTED_TARGET GLOBAL libunwind)
# gcc_s must be the shared one, which is the unwinder that the C library and C++ code use.
kiln_library(kiln_code USES kiln_x64 kiln_arm64 gcc_s PkgConfig::UNWIND ${CMAKE_DL_LIBS})
if(CMAKE_CROSSCOMPILING_EMULATOR)
    target_compile_definitions(kiln_code PRIVATE KILN_EMULATED)
endif()
