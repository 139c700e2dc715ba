/* kiln-stubgen: from stub files to C. See vm/builtin/builtin.h for the input and tables.h for the output. */
#pragma once

#include "base/map.h"
#include "base/text.h"
#include "vm/builtin/tables.h"
#include "vm/syntax/ast.h"

typedef struct Stub Stub;

/* A global declaration, and the surroundings in which its names are resolved. */
typedef struct Symbol {
    NameKind kind;
    Span name; /* with its namespace */
    Span namespace_name;
    Stub *stub;
    uint32_t line;
    AstAttributes attributes;
    union {
        const AstFunction *function;
        const AstClass *cls;
        const Expr *value;
    };
    uint16_t row; /* in its module's table, once that is written */
} Symbol;

struct Stub {
    const char *path; /* from the project's root */
    Span stem;        /* the path without ".stub.php" */
    const char *extension;
    uint16_t number;
    VEC(Symbol *) symbols;
};

typedef struct Library {
    Arena arena;
    VEC(Stub *) stubs;
    Map symbols[NAME_KIND_COUNT];
} Library;

/* The value of a constant expression. */
typedef struct Folded {
    StubValueKind kind;
    union {
        int64_t integer;
        double real;
    };
    Span text;
} Folded;

/* Reports a mistake in a stub and exits. */
_Noreturn void stub_fail(const Stub *stub, uint32_t line, const char *format, ...) PRINTF_LIKE(3, 4);

void library_read_stub(Library *library, const char *root, const char *path);
const Symbol *library_find(Library *library, NameKind kind, Span name);
Span library_printf(Library *library, const char *format, ...) PRINTF_LIKE(2, 3);
/* A name as it is written within `site`, with its namespace. */
Span resolve_name(Library *library, const Symbol *site, AstName name);
/* "Class_member", or "name" if `member` is empty; with underscores for backslashes and slashes. */
Span c_identifier(Library *library, Span name, Span member);
const AstAttribute *find_attribute(AstAttributes attributes, const char *name);

/* STUB_NONE for NULL and for UNKNOWN. */
Folded fold_expression(Library *library, const Symbol *site, const Expr *expr);
/* False, and nothing written, for a plain literal. */
bool print_expression(Text *text, const Expr *expr);

/* The C side of one function or method. */
typedef struct Signature {
    Span c_name;
    const AstFunction *function;
    bool is_method;
    const NativeKind *kinds;
} Signature;

void write_prototype(Text *header, const Signature *signature);
void write_thunk(Text *source, const Signature *signature, uint32_t number);

void write_module(Library *library, Stub *stub, Text *header, Text *source);
void write_index(Library *library, Text *source);
