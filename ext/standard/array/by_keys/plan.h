/* Sorting by the keys that a callback would compare, without calling it. */
#pragma once

#include "vm/array/sort.h"
#include "vm/object/callable.h"

enum { MOST_TERMS = 16, MOST_KEYS = 6, NO_TERM = -1 };

/* What reads a value without running code. Term 0 is the element itself. */
typedef enum TermKind {
    TERM_ELEMENT,
    TERM_DIM,
    TERM_PROPERTY,
    TERM_GETTER,
    TERM_LENGTH,
    TERM_COUNT
} TermKind;

/* An earlier term, or else a borrowed constant. */
typedef struct Source {
    int term;
    Value constant;
} Source;

typedef struct Term {
    TermKind kind;
    Source base, key;
    /* For the class that it was last read from. */
    const Class *cls;
    uint32_t slot;
    const Func *getter;
} Term;

typedef struct SortKey {
    int term;
    bool as_text; /* by strcmp */
    bool is_descending;
    bool is_subtracted, is_tested_for_identity;
} SortKey;

/* The callback orders by the first key that differs, provided that all terms can be read from all elements.
 */
typedef struct SortPlan {
    const Func *func;
    Term terms[MOST_TERMS];
    SortKey keys[MOST_KEYS];
    int term_count, key_count;
} SortPlan;

/* False if the callback does anything else. */
bool sort_plan_find(SortPlan *plan, const Callable *callback);
/* Borrowed; UNDEF if the callback would have to do more than read it. */
Value sort_term_read(Term *term, const Func *reader, Value base, Value key);
/* The sorted copy that calling the callback would give; NULL if that takes calling it. */
Array *array_sorted_by_keys(const Array *array, const Callable *callback, bool by_key, SortKeys keys);
