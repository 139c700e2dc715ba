/* DNS answers (RFC 1035) as the arrays of dns_get_record. */
#pragma once

#include "vm/value/value.h"

typedef struct RecordType {
    const char *name;
    int number;
    int64_t flag;       /* its DNS_ constant */
    const char *fields; /* for each: a letter for its form, its key, and a NUL */
} RecordType;

/* In the order in which they are asked for; NULL past the last. */
const RecordType *record_type_at(size_t index);

typedef struct Records {
    Array *answers, *authorities, *additions; /* lists; the last two are NULL if they are not wanted */
    bool is_raw;                              /* data is left as bytes, whatever its type */
} Records;

/* Adds the message's records; of its answers, those of `type`. False if it is malformed. */
bool records_read(Records *records, Span message, int type);
