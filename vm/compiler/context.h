/* The state of one compilation, and its diagnostics. */
#pragma once

#include "base/map.h"
#include "vm/compiler/compiler.h"
#include "vm/request/diagnostics.h"
#include "vm/syntax/ast.h"
#include "vm/value/intern.h"

#include <setjmp.h>

/* A forward target. The jumps that wait for it are chained through their `x`. */
typedef struct Label {
    uint32_t waiting; /* the position of the last one plus one, or zero */
} Label;

/* A function whose code is being built. Its vectors and maps are in malloc memory. */
typedef struct Function {
    struct Function *outer;
    FuncDecl *decl;
    struct ClassBuilder *cls; /* the class around it */
    const AstFunction *ast;   /* NULL for a file or a thunk */
    StmtList body;

    VEC(Insn) code;
    VEC(uint32_t) lines;
    VEC(Value) constants;
    VEC(Handler) handlers;
    VEC(SwitchTable) switch_tables;
    VEC(String *) slot_names;
    VEC(String *) static_names;
    VEC(Initializer) static_defaults;
    Map constant_indexes, local_slots, loop_entries, static_set, goto_labels;

    Slot next_temp, temp_end;
    uint32_t last_target; /* the last position that a jump can reach */
    struct Scope *scope;
    bool has_scanned_labels;
    bool is_in_constant_expression;
    bool knows_response_header; /* $http_response_header was assigned, or deprecated once */
} Function;

/* A class whose members are being compiled. Its vectors are in the scratch arena. */
typedef struct ClassBuilder {
    ClassDecl *decl;
    VEC(const FuncDecl *) methods;
    VEC(PropertyDecl) properties;
    VEC(ConstantDecl) constants;
    VEC(NameRef) traits;
    VEC(TraitRule) trait_rules;
    Map *method_names, *property_names, *constants_by_name;
    String *property;        /* the one whose default or hooks are being compiled, or NULL */
    bool uses_backing_value; /* a hook of that property names it on $this */
} ClassBuilder;

/* What names mean at this point of the file. */
typedef struct NameScope {
    String *namespace;              /* NULL for the global one */
    Map *imports[NAME_KIND_COUNT];  /* from an alias's key to the interned full name */
    Map *declared[NAME_KIND_COUNT]; /* the keys of what this namespace block declares */
    bool is_in_namespace, has_bracketed_namespaces;
} NameScope;

/* What is known of a constant expression. */
typedef struct Folded {
    Value value;         /* owned; UNDEF once an enclosing expression has taken it */
    bool names_constant; /* it relies on a named constant other than true, false and null */
} Folded;

typedef struct Compiler {
    const CompileInput *input;
    Unit *unit;
    Arena *unit_arena;
    StringHolder *strings; /* the unit's */
    Arena scratch;         /* the tree, and all else that ends with the compilation */
    StmtList statements;
    uint32_t line;
    bool strict_types;
    uint32_t tick_interval; /* zero without declare(ticks) */
    bool is_muted;          /* while compiling an expression for the second time */
    Function *fn;
    ClassBuilder *cls;
    NameScope names;

    VEC(const FuncDecl *) functions;
    VEC(const ClassDecl *) classes;
    VEC(UnitDiagnostic) diagnostics;
    VEC(Folded) folded;
    VEC(Map *) maps;
    Map name_refs[NAME_KIND_COUNT];
    Map closures; /* by tree node, since a parameter's default is compiled twice */

    CompileResult result;
    jmp_buf on_error;
} Compiler;

/* Ends the compilation, with an error at the current line. */
_Noreturn COLD void compile_error(Compiler *c, const char *format, ...) PRINTF_LIKE(2, 3);
COLD void compile_diagnostic(Compiler *c, ErrorLevel level, const char *format, ...) PRINTF_LIKE(3, 4);

/* These last as long as the unit. */
static inline String *intern(Compiler *c, Span text)
{
    return string_intern_for(c->strings, text);
}

String *intern_printf(Compiler *c, const char *format, ...) PRINTF_LIKE(2, 3);
/* NULL for an absent span. */
String *intern_optional(Compiler *c, Span text);

/* These last as long as the compilation. */
Map *scratch_map(Compiler *c);
Span scratch_lower(Compiler *c, Span text);
Span scratch_join(Compiler *c, Span first, Span separator, Span last);

#define unit_new(c, Type) arena_new((c)->unit_arena, Type)
#define unit_array(c, Type, count) arena_array((c)->unit_arena, Type, count)
#define unit_copy_vec(c, vec) \
    ((vec)->count ? arena_copy((c)->unit_arena, (vec)->items, (vec)->count * sizeof(*(vec)->items)) : NULL)

/* Makes a new function the current one; function_leave goes back to the one around it. */
FuncDecl *function_enter(Compiler *c, const AstFunction *ast, FuncFlags flags);
void function_leave(Compiler *c);
/* The function in whose source the current code stands; NULL in a file's or a class's own code. */
const Function *source_function(const Compiler *c);
/* Whether self and parent mean here what they seem to, as they do not in a trait, closure or file. */
bool class_scope_is_known(const Compiler *c);
