/* Saving the profile, with what the JIT made of it. Any thread may, at any time. */
#pragma once

#include "base/text.h"

/* The bytes of the file. */
Text profile_out_bytes(void);
/* Replaces the file in one step. False, with errno set, on failure. */
bool profile_out_write(const char *path);
