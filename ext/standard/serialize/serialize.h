/*
 * PHP's serialization format.
 *
 * Values are numbered as they are written or read, and a repeated object or reference is written as its
 * number. A Serializable method that calls serialize or unserialize continues its caller's numbering.
 */
#pragma once

#include "vm/value/string_builder.h"

typedef struct Serializer Serializer;

/* The one in progress, if this is within a Serializable method; otherwise a new one. */
Serializer *serializer_open(void);
/* exception_pending() tells whether it failed. */
void serializer_write(Serializer *serializer, StringBuilder *text, Value value);
void serializer_close(Serializer *serializer);

typedef struct Unserializer Unserializer;

/* Likewise; `input` is all that will be read. */
Unserializer *unserializer_open(Span input);
/* Reads one value, which may be a REF, and moves *cursor past it. UNDEF if it failed; *cursor is then at the
 * fault. */
Value unserializer_read(Unserializer *unserializer, const char **cursor, const char *end);
/* Closing the outermost runs __wakeup and __unserialize. */
void unserializer_close(Unserializer *unserializer);

/* The property in which a __PHP_Incomplete_Class keeps the name of its missing class. */
#define INCOMPLETE_NAME_PROPERTY LITERAL("__PHP_Incomplete_Class_Name")

/* Borrowed; NULL if it has none. */
String *incomplete_class_name(const Object *object);
