/* The statements that shape a file: declare, namespace, use and const. */
#include "vm/compiler/decl/declarations.h"
#include "vm/compiler/stmt/stmt.h"
#include "vm/value/convert.h"

/* Whether only declare statements, and perhaps empty ones, come before it in the file. */
static bool is_first_statement(const Compiler *c, const Stmt *stmt, bool allows_empty)
{
    vec_each(earlier, &c->statements) {
        if (*earlier == stmt)
            return true;
        if ((*earlier)->kind != STMT_DECLARE && !(allows_empty && (*earlier)->kind == STMT_EMPTY))
            return false;
    }
    return false;
}

static void declare_strict_types(Compiler *c, const Stmt *stmt, const Expr *value)
{
    if (!is_first_statement(c, stmt, true))
        compile_error(c, "strict_types declaration must be the very first statement in the script");
    if (stmt->declare.body)
        compile_error(c, "strict_types declaration must not use block mode");
    if (value->kind != EXPR_INT || (value->integer != 0 && value->integer != 1))
        compile_error(c, "strict_types declaration must have 0 or 1 as its value");
    if (value->integer) {
        c->strict_types = true;
        c->fn->decl->flags |= FUNC_STRICT_TYPES;
    }
}

static void declare_encoding(Compiler *c, const Stmt *stmt)
{
    if (!is_first_statement(c, stmt, false))
        compile_error(c, "Encoding declaration pragma must be the very first statement in the script");
}

void compile_declare(Compiler *c, Stmt *stmt)
{
    uint32_t outer_interval = c->tick_interval;
    vec_each(directive, &stmt->declare.directives) {
        ExprKind kind = directive->value->kind;
        if (kind != EXPR_INT && kind != EXPR_FLOAT && kind != EXPR_STRING)
            compile_error(c, "declare(%.*s) value must be a literal", SPAN_ARGS(directive->name));
        if (is_word(directive->name, "strict_types"))
            declare_strict_types(c, stmt, directive->value);
        else if (is_word(directive->name, "encoding"))
            declare_encoding(c, stmt);
        else if (is_word(directive->name, "ticks"))
            c->tick_interval = (uint32_t)value_to_int(fold(c, directive->value));
        else
            compile_diagnostic(c, E_COMPILE_WARNING, "Unsupported declare '%.*s'",
                               SPAN_ARGS(directive->name));
    }
    if (stmt->declare.body) {
        compile_statement(c, stmt->declare.body);
        c->tick_interval = outer_interval;
    }
}

static void check_namespace_position(Compiler *c, const Stmt *stmt)
{
    const NameScope *names = &c->names;
    bool is_bracketed = stmt->namespace_decl.body != NULL;
    bool is_first = !names->has_bracketed_namespaces && !names->namespace;
    if (!is_first && is_bracketed != names->has_bracketed_namespaces)
        compile_error(c,
                      "Cannot mix bracketed namespace declarations with unbracketed namespace declarations");
    if (is_bracketed && names->is_in_namespace)
        compile_error(c, "Namespace declarations cannot be nested");
    if (is_first && !is_first_statement(c, stmt, true))
        compile_error(c, "Namespace declaration statement has to be the very first statement or after any "
                         "declare call in the script");
}

static void compile_namespace(Compiler *c, const Stmt *stmt)
{
    Span name = stmt->namespace_decl.name;
    check_namespace_position(c, stmt);
    if (is_word(name, "namespace"))
        compile_error(c, "Cannot use '%.*s' as namespace name", SPAN_ARGS(name));
    names_reset(c);
    c->names.namespace = intern_optional(c, name);
    c->names.is_in_namespace = true;
    if (!stmt->namespace_decl.body)
        return;
    c->names.has_bracketed_namespaces = true;
    compile_top_statements(c, stmt->namespace_decl.body->block);
    c->names.namespace = NULL;
    c->names.is_in_namespace = false;
    names_reset(c);
}

static Operand compile_constant_attributes(Compiler *c, const Stmt *stmt)
{
    if (!stmt->constants.attributes.count)
        return NO_OPERAND;
    if (stmt->constants.bindings.count > 1)
        compile_error(c, "Cannot apply attributes to multiple constants at once");
    AttributeList *attributes = unit_new(c, AttributeList);
    *attributes = compile_attributes(c, stmt->constants.attributes, TARGET_CONSTANT, 0);
    return constant(c, value_pointer(attributes));
}

static void compile_constants(Compiler *c, const Stmt *stmt)
{
    vec_each(binding, &stmt->constants.bindings) {
        Slot mark = temp_mark(c);
        check_constant_expression(c, binding->value, true);
        if (keyword_constant(binding->name).type != TYPE_UNDEF)
            compile_error(c, "Cannot redeclare constant '%.*s'", SPAN_ARGS(binding->name));
        const NameRef *name =
            name_ref(c, NAME_CONSTANT, string_span(names_declare(c, NAME_CONSTANT, binding->name)));
        Operand attributes = compile_constant_attributes(c, stmt);
        Operand value = compile_constant_expression(c, binding->value);
        c->line = stmt->line;
        emit(c,
             (Insn){OP_DECLARE_CONSTANT, .b = constant(c, value_pointer(name)), .c = value, .d = attributes});
        temp_reset(c, mark);
    }
}

static void compile_top_statement(Compiler *c, Stmt *stmt)
{
    c->line = stmt->line;
    switch (stmt->kind) {
    case STMT_EMPTY:
    case STMT_HALT_COMPILER: return;
    case STMT_BLOCK: return compile_top_statements(c, stmt->block);
    case STMT_NAMESPACE: return compile_namespace(c, stmt);
    case STMT_FUNCTION: compile_function_declaration(c, stmt->function, true); break;
    case STMT_CLASS: compile_class_declaration(c, stmt->class_decl, true); break;
    case STMT_CONSTANTS: compile_constants(c, stmt); break;
    case STMT_USE:
        vec_each(use, &stmt->uses)
            names_import(c, use);
        break;
    default: compile_statement(c, stmt);
    }
    if (c->names.has_bracketed_namespaces && !c->names.is_in_namespace)
        compile_error(c, "No code may exist outside of namespace {}");
}

void compile_top_statements(Compiler *c, StmtList statements)
{
    vec_each(stmt, &statements)
        compile_top_statement(c, *stmt);
}
