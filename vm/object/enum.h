/* Enums. A case is an object that each request makes at first use; see ClassConstant. */
#pragma once

#include "vm/object/class.h"

enum { ENUM_NAME_SLOT, ENUM_VALUE_SLOT };

static inline bool object_is_enum(const Object *object)
{
    return object_class(object)->flags & CLASS_ENUM;
}

static inline bool enum_is_backed(const Class *cls)
{
    return cls->decl->backing_type != TYPE_UNDEF;
}

/* These two are borrowed. */
static inline String *enum_case_name(const Object *object)
{
    return object->properties[ENUM_NAME_SLOT].string;
}

static inline Value enum_case_value(const Object *object)
{
    return object->properties[ENUM_VALUE_SLOT];
}

/* The case, borrowed. NULL if there is none, or if evaluating it threw. */
Object *enum_case_named(Class *cls, Span name);
