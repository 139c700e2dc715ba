/* Attributes at run time. */
#pragma once

#include "vm/bytecode/attribute.h"
#include "vm/object/class.h"

/* Evaluated in `scope`, under their names or positions. NULL if it threw. */
Array *attribute_arguments(const Attribute *attribute, Class *scope);
/* What #[\Deprecated] adds after "is deprecated": " since 1.0, use x instead", or "". NULL if it threw. */
String *deprecation_suffix(AttributeList attributes, Class *scope);
/* Likewise for #[\NoDiscard]. */
String *no_discard_suffix(AttributeList attributes, Class *scope);
