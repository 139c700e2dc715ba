/* The engine classes. */
#pragma once

#include "ext/random/random.h"

/* The state of an instance of one of the builtin engines; NULL for any other object. */
RandomEngine *builtin_engine_of(Object *object);
/* Sets the properties that __serialize listed; false if that threw. */
bool restore_properties(Object *object, const Array *properties);
