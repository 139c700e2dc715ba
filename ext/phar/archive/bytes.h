/* Moving an archive's bytes about in pieces, so that memory does not grow with its size. */
#pragma once

#include "vm/value/string_builder.h"

/* The values of Phar::NONE, GZ and BZ2. */
typedef enum Compression {
    COMPRESSION_NONE = 0,
    COMPRESSION_GZ = 0x1000,
    COMPRESSION_BZ2 = 0x2000
} Compression;

/* Of an argument: Phar::GZ or Phar::BZ2. */
static inline bool is_compression(int64_t number)
{
    return number == COMPRESSION_GZ || number == COMPRESSION_BZ2;
}

typedef struct Range {
    int file;
    uint64_t offset, length;
} Range;

/* `take` returns false to stop. */
typedef struct Sink {
    bool (*take)(void *data, Span bytes);
    void *data;
} Sink;

/* Each is false if the file ends early, the data is bad or the sink stops. A whole file is framed as gzip. */
bool range_copy(Range range, Sink sink);
bool range_compress(Range range, Compression compression, bool is_whole_file, Sink sink);
bool range_decompress(Range range, Compression compression, bool is_whole_file, Sink sink);
/* NULL if the file ends early. */
String *range_read(Range range);
bool range_read_into(Range range, void *bytes);

bool compression_is_available(Compression compression);

Sink sink_to_builder(StringBuilder *builder);
struct Stream;
Sink sink_to_stream(struct Stream *stream);

/* A temporary file that only grows. It is made at the first write; until then `file` is -1. */
typedef struct Spool {
    int file;
    uint64_t length;
    StringBuilder pending;
    bool has_failed;
} Spool;

void spool_write(Spool *spool, Span bytes);
void spool_write16(Spool *spool, uint16_t number);
void spool_write32(Spool *spool, uint32_t number);
Sink sink_to_spool(Spool *spool);
/* From `start` to its end. Unreadable if a write has failed. */
Range spool_range(Spool *spool, uint64_t start);
void spool_clear(Spool *spool);

/* Takes little-endian fields from the front. Past the end, they are zero or empty. */
typedef struct FieldReader {
    Span rest;
    bool is_short;
} FieldReader;

Span field_bytes(FieldReader *reader, size_t length);
uint16_t field16(FieldReader *reader);
uint32_t field32(FieldReader *reader);
