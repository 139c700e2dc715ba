/* From PHP source to a unit of bytecode. Raises nothing and defines nothing: that is for the loader. */
#pragma once

#include "vm/bytecode/decl.h"

typedef enum SourceMode {
    SOURCE_FILE, /* starts as text, after a #! line if there is one */
    SOURCE_EVAL, /* starts as code */
} SourceMode;

typedef struct CompileInput {
    Span text;
    String *path; /* interned; what __FILE__ gives */
    SourceMode mode;
    bool short_open_tag;
    bool is_recoded; /* by zend.multibyte */
} CompileInput;

typedef enum CompileFailure {
    COMPILE_SUCCEEDED,
    COMPILE_PARSE_ERROR,  /* to be thrown as a ParseError */
    COMPILE_THROWN_ERROR, /* to be thrown as a CompileError */
    COMPILE_FATAL_ERROR,  /* to be raised as E_COMPILE_ERROR */
} CompileFailure;

typedef struct CompileResult {
    /* Never NULL. After a failure it has no code, only the diagnostics to raise before the error. */
    Unit *unit;
    CompileFailure failure;
    String *message; /* interned; it outlasts the unit until the request ends */
    uint32_t line;
} CompileResult;

/* Needs a request, whose heap holds constants while they are folded. Runs no PHP code. */
CompileResult compile_source(const CompileInput *input);

/* In bytes. */
size_t unit_size(const Unit *unit);
/* Whether nothing can point into it once its main code has returned: it has no declaration and no array. */
bool unit_is_self_contained(const Unit *unit);
/* Frees a unit with its declarations and code, once nothing refers to them. */
void unit_free(Unit *unit);
