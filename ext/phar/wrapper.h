/* What archives add to the streams and to the loader. */
#pragma once

#include "ext/standard/stream/wrapper.h"

extern const StreamWrapper phar_wrapper;

/* After Phar::interceptFileFuncs: the URL of what a relative path names in the running archive, or NULL. */
String *phar_intercept(const String *path);

/* These are LoaderHooks. */
String *phar_identify(const String *url, struct stat *status);
String *phar_find_include(const String *path);
String *phar_unpack_stub(const String *path, const String *contents);
