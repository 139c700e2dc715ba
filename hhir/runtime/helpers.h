/* The runtime functions that compiled code calls, other than slow paths and builtins. */
#pragma once

#include "vm/interp/exec.h"
#include "vm/object/property.h"

typedef enum HelperId {
#define HELPER(NAME, ...) HELPER_##NAME,
#include "hhir/runtime/helpers.def"
#undef HELPER
    HELPER_COUNT
} HelperId;

typedef enum HelperEffect {
    HELPER_IS_PURE,
    HELPER_ALLOCATES,    /* or changes counts, but nothing that a load could see */
    HELPER_WRITES_PLACE, /* the one that it is given, and an array in it */
    HELPER_RUNS_PHP,     /* only for Prepare and RunHelper */
} HelperEffect;

typedef struct HelperInfo {
    const char *name;
    void (*function)(void);
    const char *parameters;
    char result;
    HelperEffect effect;
} HelperInfo;

extern const HelperInfo helper_info[HELPER_COUNT];

/* counted_destroy, and whether an exception is pending afterwards. */
bool helper_destroy(Counted *block);
bool helper_destroy_array(Array *array);
bool helper_destroy_object(Object *object);
/* place_assign. */
ExecResult helper_assign(Value value, Value *place);
/* Takes a list or record, and gives a sole-owned one of this shape with one more element, garbage. */
Array *helper_extend(Array *array, const Shape *shape);
/* Of two strings that have the same length. */
bool helper_same_bytes(const String *a, const String *b);
