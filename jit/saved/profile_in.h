/* Starting from a saved profile. */
#pragma once

#include "vm/request/stale_code.h"

/* Before the first request. A file that cannot be used is named on stderr, and the start is a cold one. */
void profile_in_load(const char *path);
bool profile_in_is_loaded(void);
/* A function has begun its first call. */
void profile_in_note_call(Func *func);
/* Whether the function waits for its saved profile, rather than having to gather one. */
bool profile_in_has(const Func *func);
/* Has the functions that wait get their profiles and their regions. */
void profile_in_catch_up(void);
/* As a job. */
void profile_in_forget(const StaleCode *stale);
