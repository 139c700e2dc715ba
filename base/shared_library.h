/* Libraries that are loaded at first use, so that a program which needs none starts sooner. */
#pragma once

#include "base/base.h"

/*
 * Fills `table`, a struct of nothing but function pointers, with the symbols of those names. The library
 * stays loaded. Returns NULL, or else why it failed, in a string that lasts.
 */
const char *shared_library_load(const char *file, const char *const *names, size_t count, void *table);
