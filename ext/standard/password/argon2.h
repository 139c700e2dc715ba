/* What the password functions need of Argon2. ext/sodium provides it, if it is built. */
#pragma once

#include "vm/value/string.h"

typedef struct Argon2Provider {
    /* NULL on failure. */
    String *(*hash)(const String *password, bool is_id, uint64_t passes, size_t bytes);
    bool (*verify)(const String *password, const String *hash);
} Argon2Provider;

extern const Argon2Provider argon2_provider __attribute__((weak));

static inline bool has_argon2(void)
{
    return &argon2_provider != NULL;
}
