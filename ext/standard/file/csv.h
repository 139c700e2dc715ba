/* Comma-separated values, in PHP's dialect. */
#pragma once

#include "ext/standard/stream/stream.h"

enum { CSV_NO_ESCAPE = -1 };

typedef struct CsvFormat {
    char separator, enclosure;
    int escape; /* a byte, or CSV_NO_ESCAPE */
    bool is_escape_chosen;
} CsvFormat;

static inline CsvFormat csv_default_format(void)
{
    return (CsvFormat){',', '"', '\\', false};
}

/* Changes the format by those of three arguments, from `position` on, that were passed. False if it threw. */
bool csv_take_arguments(CsvFormat *format, uint32_t position, const String *separator,
                        const String *enclosure, const String *escape);
/* The record that starts with `line` (taken). An open quotation goes on in `more`, if that is not NULL. */
Array *csv_parse(CsvFormat format, String *line, Stream *more);
/* The whole of fputcsv. */
Value csv_write(CsvFormat format, Resource *handle, const Array *fields, const String *eol);
