/* Attributes at run time. */
#pragma once

#include "vm/object/class.h"

/* The first with that name, or NULL. */
const Attribute *attribute_find(AttributeList attributes, Span lowercase_name);
/* Evaluated in `scope`, under their names or positions. NULL if it threw. */
Array *attribute_arguments(const Attribute *attribute, Class *scope);
/* What #[\Deprecated] adds after "is deprecated": " since 1.0, use x instead", or "". NULL if it threw. */
String *deprecation_suffix(AttributeList attributes, Class *scope);
/* Likewise for #[\NoDiscard]. */
String *no_discard_suffix(AttributeList attributes, Class *scope);
