/* Iterators whose methods are written in PHP, for compiled code, which calls those methods itself. */
#pragma once

#include "vm/object/iterator.h"

extern const IteratorOps user_iterator_ops;

/* The rest of iterator_step, once `method` has given `result`, which this takes. */
bool iterator_finish_step(Iterator *iterator, const Func *method, Value result, Value *value, Value *key);
