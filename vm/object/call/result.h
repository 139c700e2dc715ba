/* What the engine makes of the result of a method that it has called. */
#pragma once

#include "vm/value/convert.h"

/* Takes the result. */
static inline bool result_is_true(Value result)
{
    bool truth = !value_is_thrown(result) && value_to_bool(result);
    value_release(result);
    return truth;
}
