/* What var_dump, print_r and var_export share: text on its way out, and the walk's recursion marks. */
#pragma once

#include "vm/object/object.h"
#include "vm/request/output.h"
#include "vm/value/string_builder.h"

#define append_literal(builder, text) builder_append(builder, SPAN(text))

static inline void printer_flush(StringBuilder *text)
{
    if (text->length)
        output_write(builder_span(text));
    text->length = 0;
}

/* Ends a function that has a `$return` parameter. */
static inline Value printer_deliver(StringBuilder *text, bool as_result, Value otherwise)
{
    if (as_result)
        return value_string(builder_finish(text));
    printer_flush(text);
    builder_discard(text);
    return otherwise;
}

/* As array_enter, and keeps the object alive until object_leave. */
static inline bool object_enter(Object *object)
{
    if (object->header.flags & OBJECT_VISITING)
        return false;
    object_retain(object)->header.flags |= OBJECT_VISITING;
    return true;
}

static inline void object_leave(Object *object)
{
    object->header.flags &= (uint8_t)~OBJECT_VISITING;
    object_release(object);
}
