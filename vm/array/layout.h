/*
 * The four layouts of an array. Only vm/ and the JIT see them; ext/ uses array.h.
 *
 * Elements lie in the same block as the header, so a read needs no second pointer and an array
 * moves when it grows: whatever may write takes an Array **.
 */
#pragma once

#include "vm/value/value.h"

struct Array {
    Counted header; /* its kind is the layout */
    uint32_t count;
    uint32_t capacity;
    union {                 /* zero in a packed list and a hash */
        LowPointer shape;   /* a record's Shape; no first key equals one, so one compare proves both */
        uint32_t first_key; /* of a based list */
    };
    uint32_t cursor; /* the internal pointer, as a position */
};

/* Nothing lies in the first page of memory. */
enum { GREATEST_FIRST_KEY = 4095 };

/*
 * HEAP_PACKED: the keys are 0 to count - 1, without holes, and the next free key is count.
 * HEAP_BASED: the same, but all these are higher by first_key, which is at least 1.
 * HEAP_RECORD: values[i] belongs to the shape's key i, without holes, and no integer key was ever used.
 */
typedef struct VectorArray {
    Array array;
    Value values[];
} VectorArray;

/* Leads to a bucket of a collision chain, and tells most hashes that are not in the rest; see storage.h. */
typedef struct ChainLink {
    uint32_t bits;
} ChainLink;

typedef struct Bucket {
    Value value; /* UNDEF where an element was removed */
    union {
        int64_t integer;
        String *string;
    } key;
    uint32_t hash; /* of a string key; zero for an integer key */
    union {
        ChainLink next;
        uint32_t
            first_kept; /* in the first bucket, if that is removed: the position of the first that is not */
    };
} Bucket;

/* HEAP_HASH: buckets in insertion order, then the table of chain heads. */
typedef struct HashArray {
    Array array;
    uint32_t used; /* buckets in use, removed ones included */
    uint32_t mask;
    int64_t next_key;
    Bucket buckets[];
} HashArray;

/* Flags in the header. */
enum {
    ARRAY_HAS_ITERATORS = 1, /* a foreach by reference follows its moves */
    ARRAY_VISITING = 2,      /* see array_enter */
    ARRAY_WAS_LIST = 4,      /* a hash that began as a list, and whose keys have only risen since */
};
