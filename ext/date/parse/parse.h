/* Dates, times, zones and intervals from text. */
#pragma once

#include "ext/date/core/moment.h"

/* A field that the text does not give. */
enum { UNSET = -9999999 };

typedef struct ParsedTime {
    CivilTime fields; /* each may be UNSET */
    bool has_date;
    int time_count;
    int zone_count;
    bool names_zone; /* even an unknown one */
    Zone zone;
    Shift shift;
} ParsedTime;

void fill_unset_fields(CivilTime *fields, const CivilTime *defaults);

typedef struct ParseProblem {
    bool is_error; /* or a warning */
    size_t position;
    char character;
    const char *message;
} ParseProblem;

/* In the request's heap. All zeroes is empty. */
typedef struct ParseProblems {
    ParseProblem *items;
    size_t count, capacity;
} ParseProblems;

void problems_add(ParseProblems *problems, ParseProblem problem);
void problems_free(ParseProblems *problems);
/* NULL if there are only warnings. */
const ParseProblem *problems_first_error(const ParseProblems *problems);

/* As strtotime understands it. */
ParsedTime parse_free_text(Span text, ParseProblems *problems);
/* As createFromFormat understands it. */
ParsedTime parse_by_format(Span format, Span text, ParseProblems *problems);

/* The parts of an ISO 8601 interval such as R4/2012-07-01T00:00:00Z/P7D. */
typedef struct IsoInterval {
    bool has_start, has_end, has_duration;
    Moment start, end;
    CivilTime duration;
    int64_t recurrences;
} IsoInterval;

bool parse_iso_interval(Span text, IsoInterval *result);
