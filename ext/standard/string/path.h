/* Taking file names apart, without a look at the file system. */
#pragma once

#include "base/base.h"

/* Each is a part of `path`, except for the directory "." of a bare name. */
Span path_basename(Span path);
Span path_dirname(Span path);
