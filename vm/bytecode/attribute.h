/* What the compiler, the linker and Reflection all need to know about attributes. */
#pragma once

#include "base/text.h"
#include "vm/bytecode/decl.h"

/* The constants of the class Attribute. */
typedef enum AttributeTarget {
    TARGET_CLASS = 1,
    TARGET_FUNCTION = 2,
    TARGET_METHOD = 4,
    TARGET_PROPERTY = 8,
    TARGET_CLASS_CONSTANT = 16,
    TARGET_PARAMETER = 32,
    TARGET_CONSTANT = 64,
    TARGET_ALL = 127,
    ATTRIBUTE_IS_REPEATABLE = 128,
} AttributeTarget;

/* The first with this name, or NULL. */
const Attribute *attribute_find(AttributeList attributes, Span lowercase_name);
bool attribute_is_repeated(AttributeList attributes, const Attribute *attribute);
/* `Attribute "A" cannot target class (allowed targets: function, method)`; interned briefly. */
String *attribute_target_error(const Attribute *attribute, AttributeTarget target, AttributeTarget allowed);
