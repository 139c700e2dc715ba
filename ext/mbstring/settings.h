/* What a request has chosen for mbstring. */
#pragma once

#include "ext/mbstring/encoding.h"

enum { MAX_ENCODING_LIST = 96 };

typedef struct EncodingList {
    size_t count;
    const Encoding *items[MAX_ENCODING_LIST];
} EncodingList;

typedef enum SubstituteMode {
    SUBSTITUTE_CHARACTER,
    SUBSTITUTE_NONE,
    SUBSTITUTE_LONG,
    SUBSTITUTE_ENTITY
} SubstituteMode;

typedef struct Substitute {
    SubstituteMode mode;
    uint32_t code;
} Substitute;

const Encoding *internal_encoding(void);
Substitute current_substitute(void);
void current_detect_order(EncodingList *list);

/* From an array of names or a string of them with commas, the argument at `position`. False if it threw. */
bool encoding_list_parse(EncodingList *list, Value names, uint32_t position);
