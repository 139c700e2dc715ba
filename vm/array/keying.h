/* Making a table whose keys are another array's values, in one pass without a call for each. */
#pragma once

#include "vm/value/value.h"

/* Each maps to `*fill`, or for NULL to its own key. NULL unless all are integers or strings; `values` has
 * some. */
Array *array_keyed_by_values(const Array *values, const Value *fill);
