/* The `kiln.` settings. They do not change once the JIT has started. */
#pragma once

#include "base/base.h"

typedef enum JitMode { JIT_ON, JIT_OFF, JIT_PROFILE, JIT_EAGER } JitMode;

typedef enum DumpLayer {
    DUMP_BYTECODE = 1 << 0,
    DUMP_REGIONS = 1 << 1,
    DUMP_HHIR = 1 << 2,
    DUMP_PASSES = 1 << 3,
    DUMP_VASM = 1 << 4,
    DUMP_CODE = 1 << 5,
    DUMP_EXITS = 1 << 6,
    DUMP_ADDRESSES = 1 << 7,
    DUMP_HTML = 1 << 8,
} DumpLayer;

typedef enum PerfMode { PERF_OFF, PERF_MAP, PERF_JITDUMP } PerfMode;

/* For tests; docs/testing.md says what each does. Zero is off. */
typedef struct StressSettings {
    uint32_t exits, cycles, code, registers, profiles;
} StressSettings;

typedef struct JitSettings {
    JitMode mode;
    bool compiles_in_background;
    bool checks; /* run the checkers between passes */
    size_t code_limit;
    char *stats_path, *profile_in_path, *profile_out_path, *sample_path, *dump_path;
    char *dump_filter; /* only functions whose name contains this; or NULL */
    uint32_t dumps;    /* DumpLayers */
    uint32_t disabled_hhir_passes, disabled_vasm_passes;
    StressSettings stress;
    bool inlines, peels, retranslates;
    PerfMode perf;
    bool tells_gdb;
} JitSettings;

extern JitSettings jit_settings;
