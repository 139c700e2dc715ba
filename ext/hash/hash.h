/* What the hash extension's functions share. Those that check an argument throw on failure. */
#pragma once

#include "ext/hash/algorithm.h"
#include "vm/value/value.h"

/* From the first argument, `$algo`. */
const HashAlgorithm *hash_algorithm_argument(const String *name);
const HashAlgorithm *hash_cryptographic_argument(const String *name);
/* Starts with the seed or secret in `options`. */
bool hasher_start_with_options(Hasher *hasher, const HashAlgorithm *algorithm, const Array *options);
/* The digest, raw or in hexadecimal. */
Value digest_value(Span digest, bool binary);
Value hasher_finish_value(Hasher *hasher, bool binary);
/* Adds a whole file first; false if it cannot be read. */
Value hasher_finish_with_file(Hasher *hasher, String *path, bool binary);
/* From the first argument, a HashContext that must not be finalized. Valid until PHP code runs. */
Hasher *hash_context_argument(Object *context);

enum { MD5_SIZE = 16 };

void md5_of(Span data, uint8_t digest[static MD5_SIZE]);
