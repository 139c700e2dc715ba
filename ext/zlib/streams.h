/* What zlib adds to the streams. */
#pragma once

#include "ext/standard/stream/filters/filter.h"
#include "ext/standard/stream/wrapper.h"

/* compress.zlib:// */
extern const StreamWrapper zlib_wrapper;

/* For zlib.inflate and zlib.deflate; false for any other name, or for parameters that zlib refuses. */
bool zlib_filter_set_up(StreamFilter *filter, String *name, Value params);
