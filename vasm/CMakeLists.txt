pkg_check_modules(CAPSTONE REQUIRED capstone) # each target names its disassembler
kiln_library(kiln_vasm USES kiln_base)
# Every pass loops over an instruction's six inputs, most of which are none; unrolled, those cost little.
target_compile_options(kiln_vasm PRIVATE -fpeel-loops)
