/* Reading what the Serializable methods of SPL's containers write: values with a little text between them. */
#pragma once

#include "ext/standard/serialize/serialize.h"

typedef struct LegacyReader {
    Unserializer *unserializer;
    const char *start, *next, *end;
    bool has_failed; /* then nothing more is read */
} LegacyReader;

LegacyReader legacy_open(const String *data);
/* Moves past the text, if it is there. */
bool legacy_accept(LegacyReader *reader, const char *text);
void legacy_expect(LegacyReader *reader, const char *text);
/* Owned, and never a REF. With a `type` other than UNDEF, any other is a failure. UNDEF after a failure. */
Value legacy_read(LegacyReader *reader, ValueType type);
/* `m:` and a table of properties. */
void legacy_read_properties(LegacyReader *reader, Object *object);
/* Throws if reading failed. */
Value legacy_close(LegacyReader *reader);

/* Likewise `m:` and the object's properties; closes the serializer and gives the whole text. */
Value legacy_finish_writing(Serializer *serializer, StringBuilder *text, Object *object);
