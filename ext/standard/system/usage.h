#pragma once

#include "vm/types.h"

#include <sys/resource.h>

/* As getrusage gives it. */
Array *usage_describe(const struct rusage *used);
