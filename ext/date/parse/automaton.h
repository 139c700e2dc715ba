/*
 * Finds which of many patterns matches the longest start of a text, in one pass.
 *
 * A pattern has groups, `|`, `?`, `*`, `+`, `{n}`, `{n,m}`, `[classes]` and `<name>` for a definition. A
 * backslash makes the next character plain, and `\0` is NUL. A lower-case letter outside a class matches
 * either case.
 */
#pragma once

#include "base/base.h"

typedef struct PatternDefinition {
    const char *name;
    const char *pattern;
} PatternDefinition;

typedef struct Automaton Automaton;

enum { NO_RULE = -1 };

typedef struct LongestMatch {
    int rule; /* the first of those that match the most, or NO_RULE */
    size_t length;
} LongestMatch;

/* It lives as long as the process. The definitions end with a NULL name. */
Automaton *automaton_new(const PatternDefinition *definitions);
/* Rules are numbered from 0 as they are added, which must be before any match. */
void automaton_add_rule(Automaton *automaton, const char *pattern);
/* Thread-safe. One NUL is taken to follow the text. */
LongestMatch automaton_match(Automaton *automaton, Span text);
