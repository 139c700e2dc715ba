/* The units of the whole process, by source text and by file. Thread-safe; needs a request to compile. */
#pragma once

#include "vm/compiler/compiler.h"
#include "vm/request/ini.h"

#include <sys/stat.h>

extern IniSetting ini_multibyte;

/* Compiles the text unless it has been before. After a failure the caller frees the unit. */
CompileResult unit_cache_compile(String *path, Span text, SourceMode mode);

/* The unit of the file at this absolute path, if it is known not to have changed; otherwise NULL. */
const Unit *unit_cache_find_file(Span path, const struct stat *status);
/* `status` was taken before the file was read. */
void unit_cache_remember_file(Span path, const struct stat *status, const Unit *unit);
/*
 * The same without a look at the file, for an HTTP request, as far as opcache.validate_timestamps and
 * opcache.revalidate_freq allow.
 */
const Unit *unit_cache_find_trusted(const String *path);
/* Has the next inclusion look at the file with this real path again; at every file, if that is NULL. */
void unit_cache_distrust(const String *real_path);

/* An eval has run to its end. If it has run only this once and has left nothing behind, it is freed. */
void unit_cache_finish_eval(Func *main);
/* Hands over the units that have not been loaded for long. Running requests may still have them. */
void unit_cache_evict(void (*take)(Unit *unit, void *data), void *data);
/* Has each thread forget the paths that it looked up last, whose strings may be about to be freed. */
void unit_cache_forget_recent(void);
/* Whether so many evals have run only once that eviction should not wait. */
bool unit_cache_is_flooded(void);
