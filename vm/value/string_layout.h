/* The layout of a string. The operations are in string.h. */
#pragma once

#include "vm/value/value.h"

struct String {
    Counted header;
    uint32_t length; /* the capacity follows from the size class */
    uint32_t hash;   /* zero until computed; always there on an uncounted string */
    char data[];     /* followed by a NUL */
};

/* Flags in the header. */
enum {
    STRING_INTERNED = 1,  /* shared, and the only interned string with these bytes */
    STRING_VALID_UTF8 = 2 /* known to be; cleared, like the hash, by any change */
};

/* The interned strings of one byte, which are static data and so cost nothing at start-up. */
typedef struct ByteString {
    _Alignas(32) Counted header;
    uint32_t length;
    uint32_t hash;
    char data[2];
} ByteString;

extern const ByteString byte_strings[256];
extern const ByteString empty_string;
