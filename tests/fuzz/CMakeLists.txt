# kiln-fuzz, for scripts/fuzz-parsers. It shares the engine of the sanitized build. libFuzzer needs coverage that
# only clang records, so clang compiles the parsers again, and the linker takes those before the libraries' own.
set(parsers
    vm/syntax/*.c vm/compiler/*.c
    ext/date/parse/*.c ext/date/format.c ext/json/decode.c ext/phar/archive/*.c
    ext/standard/encoding/pack.c ext/standard/ini/ini_parser.c ext/standard/serialize/read.c
    ext/standard/serialize/read_names.c ext/standard/serialize/read_scalars.c
    ext/standard/string/format.c ext/standard/string/scan.c
    ext/standard/url/form.c ext/standard/web/input.c ext/standard/web/multipart.c
    host/server/fastcgi/fastcgi.c host/prof/model/*.c profiling/dump/lines.c profiling/dump/reader.c)
list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${parsers})

set(flags
    -std=gnu17 -O1 -gline-tables-only -gdwarf-4 -fPIC -fvisibility=hidden
    -fno-omit-frame-pointer -fno-strict-aliasing -ffp-contract=off
    -D_GNU_SOURCE -DKILN_MALLOC_HEAP -I${PROJECT_SOURCE_DIR} -I${PROJECT_BINARY_DIR}/generated
    -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
    -fno-sanitize=pointer-overflow) # clang's objects to NULL + 0, which every loop over an empty vector computes
foreach(source ${sources})
    string(MAKE_C_IDENTIFIER ${source} name)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
    add_custom_command(OUTPUT ${object}
        COMMAND ${CMAKE_C_COMPILER_LAUNCHER} clang ${flags} -MD -MF ${object}.d -o ${object}
                -c ${PROJECT_SOURCE_DIR}/${source}
        DEPENDS ${PROJECT_SOURCE_DIR}/${source} stubs
        DEPFILE ${object}.d)
    list(APPEND objects ${object})
endforeach()

execute_process(COMMAND clang -print-file-name=libclang_rt.fuzzer-${CMAKE_SYSTEM_PROCESSOR}.a
    OUTPUT_VARIABLE libfuzzer OUTPUT_STRIP_TRAILING_WHITESPACE)
add_executable(kiln-fuzz EXCLUDE_FROM_ALL $<TARGET_OBJECTS:kiln_fuzz_targets> ${objects})
target_link_libraries(kiln-fuzz PRIVATE ${libfuzzer} stdc++ kiln_serving kiln_host jansson)
