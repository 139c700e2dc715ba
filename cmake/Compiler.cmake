set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1 -DNDEBUG")
set(CMAKE_C_FLAGS_DEBUG "-Og -g -DXXH_NO_INLINE_HINTS") # -Og cannot inline what xxHash insists on

if(KILN_SANITIZE)
    set(KILN_MALLOC_HEAP ON)
    set(CMAKE_C_FLAGS_RELEASE "-g1") # unoptimized, since instrumented code is slow to optimize
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
elseif(KILN_SANITIZE_THREADS)
    set(KILN_MALLOC_HEAP ON)
    set(CMAKE_C_FLAGS_RELEASE "-g1")
    add_compile_options(-fsanitize=thread -Wno-tsan) # it does not model fences, and would say so at each
    add_link_options(-fsanitize=thread)
endif()

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE})
endif()

include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
add_compile_definitions(_GNU_SOURCE $<$<BOOL:${KILN_MALLOC_HEAP}>:KILN_MALLOC_HEAP>)
add_compile_options(
    -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wundef -Wwrite-strings
    -Wno-unused-parameter # handlers share one signature, and few need all of it
    -Wno-missing-field-initializers
    -Werror=implicit-function-declaration
    $<$<BOOL:${KILN_WERROR}>:-Werror>
    -fno-omit-frame-pointer # PHP backtraces walk frame pointers through C to compiled frames
    -fno-strict-aliasing    # heap blocks are viewed through their common header
    -ffp-contract=off       # floats give the same results on every target
    -fno-math-errno
    -fno-tree-slp-vectorize # a 16-byte load of a value stored in halves stalls the pipeline
    -fno-plt
)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    add_compile_options(
        -fsigned-char            # as on x86-64, so that text is treated alike
        -mbranch-protection=none # frame walks read return addresses, which therefore must not be signed
    )
endif()
