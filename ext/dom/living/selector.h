/* CSS selectors, as a tree that is matched from right to left. */
#pragma once

#include "ext/dom/living/living.h"

typedef enum TestKind {
    TEST_NAME,
    TEST_ATTRIBUTE,
    TEST_NTH,
    TEST_IS,
    TEST_NOT,
    TEST_HAS,
    TEST_STATE,
} TestKind;

/* What a pseudo-class without arguments asks. */
typedef enum ElementState {
    STATE_NEVER, /* :hover and the others that need a browser */
    STATE_ROOT,
    STATE_SCOPE,
    STATE_EMPTY,
    STATE_LINK,
    STATE_CHECKED,
    STATE_DISABLED,
    STATE_ENABLED,
    STATE_REQUIRED,
    STATE_OPTIONAL,
    STATE_READ_WRITE,
    STATE_READ_ONLY,
    STATE_PLACEHOLDER_SHOWN,
} ElementState;

typedef struct Selector Selector;

typedef struct Test {
    struct Test *next;
    TestKind kind;
    const String *name; /* NULL for any */
    bool needs_no_namespace;
    /* An attribute's: the character before `=`, that itself, or zero for mere presence. */
    char comparison;
    bool ignores_case;
    const String *value;
    /* The position is step * n + offset, among the siblings that `list` or the type selects. */
    int64_t step, offset;
    bool counts_from_end, counts_own_type;
    ElementState state;
    Selector *list;
} Test;

/* One compound; that on its left is the element that `combinator` leads to. */
struct Selector {
    Selector *alternative; /* the next in a list */
    Selector *left;
    char combinator; /* ' ', '>', '+' or '~'; with no `left`, it leads to the element of :has, or is zero */
    Test *tests;
};

/* The parts lie in strings that are added to *storage. NULL if it threw. */
Selector *selector_parse(const String *text, Array **storage);
