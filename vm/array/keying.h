/* Making a table with many keys, in one pass without a call for each. */
#pragma once

#include "vm/value/value.h"

/* Each maps to `*fill`, or for NULL to its own key. NULL unless all are integers or strings; `values` has
 * some. */
Array *array_keyed_by_values(const Array *values, const Value *fill);
/* The keys count up from `first`, at the positions from zero, and the values are null. */
Array *array_with_counted_keys(int64_t first, uint32_t count);
