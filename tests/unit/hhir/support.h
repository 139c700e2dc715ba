/* What the tests of HHIR share: a few declarations to name, and units as text. */
#pragma once

#include "hhir/passes/passes.h"
#include "tests/unit/php_program.h"

extern const TypeNames test_names;

/* A suite's `.init`. Declares f(), and Base with Left and Right, the interface Marked, and Other. */
void declare_test_program(void);

Type type_from(const char *text);
/* The text lasts as long as the test. */
const char *type_text(Type type);
IrUnit *unit_from(const char *text);
const char *unit_text(IrUnit *unit);

/* Both must be well formed. */
void expect_pass(PassId pass, const char *before, const char *after);
void expect_unchanged(PassId pass, const char *text);
