/* Taking file names apart, without a look at the file system. */
#pragma once

#include "vm/types.h"

/* Each is a part of `path`, except for the directory "." of a bare name. */
Span path_basename(Span path);
Span path_dirname(Span path);

/* Relative, and without . and .., so that it stays within any folder that it is joined to. May be empty. */
String *path_confine(Span path);
