/* switch and match: a chain of comparisons, and before it a table if all the cases are ints or strings. */
#include "vm/array/array.h"
#include "vm/compiler/stmt/scope.h"
#include "vm/value/number.h"

enum { FEWEST_TABLE_CASES = 3 };

typedef struct Case {
    Expr *value;
    uint32_t body;
} Case;

typedef struct Dispatch {
    Relation relation;
    VEC(Case) cases;
    Label *labels;        /* per body */
    uint32_t *positions;  /* per body, once it is compiled */
    ValueType table_type; /* UNDEF without a table */
    uint32_t table_position;
} Dispatch;

static Dispatch dispatch_new(Compiler *c, Relation relation, uint32_t body_count)
{
    return (Dispatch){relation, .labels = arena_array(&c->scratch, Label, body_count),
                      .positions = arena_array(&c->scratch, uint32_t, body_count)};
}

static ValueType table_type(Compiler *c, const Dispatch *dispatch)
{
    if (dispatch->cases.count < FEWEST_TABLE_CASES)
        return TYPE_UNDEF;
    ValueType type = fold(c, dispatch->cases.items[0].value).type;
    vec_each(item, &dispatch->cases) {
        Value value = fold(c, item->value);
        if (value.type != type ||
            (type == TYPE_STRING && numeric_value(string_span(value.string)).type != TYPE_UNDEF))
            return TYPE_UNDEF;
    }
    return type == TYPE_INT || type == TYPE_STRING ? type : TYPE_UNDEF;
}

static void emit_comparison(Compiler *c, Dispatch *dispatch, Operand subject, const Case *item)
{
    Label *target = &dispatch->labels[item->body];
    Value known = is_constant(subject) ? constant_value(c, subject) : value_undef();
    if (known.type == TYPE_BOOL && (dispatch->relation == REL_EQUAL || is_boolean_expr(item->value)))
        return compile_branch(c, item->value, known.integer, target);
    Slot mark = temp_mark(c);
    emit_branch(c, target,
                (Insn){OP_JUMP_COMPARE, dispatch->relation, .b = subject, .c = compile_expr(c, item->value)});
    temp_reset(c, mark);
}

/* Jumps to the body of the first case that matches, or else falls through. */
static void emit_dispatch(Compiler *c, Dispatch *dispatch, Operand subject)
{
    Label no_match = {0};
    dispatch->table_type = table_type(c, dispatch);
    if (dispatch->table_type != TYPE_UNDEF) {
        dispatch->table_position = next_position(c);
        emit_branch(c, &no_match, (Insn){OP_SWITCH, .b = subject, .c = c->fn->switch_tables.count});
        vec_push(NULL, &c->fn->switch_tables, (SwitchTable){dispatch->table_type});
    }
    if (dispatch->table_type == TYPE_UNDEF || dispatch->relation == REL_EQUAL) {
        vec_each(item, &dispatch->cases)
            emit_comparison(c, dispatch, subject, item);
    } else if (is_local(subject)) {
        emit(c, (Insn){OP_FREE, .b = subject}); /* warns if it is unset */
    }
    label_bind(c, &no_match);
}

static void begin_body(Compiler *c, Dispatch *dispatch, uint32_t body)
{
    label_bind(c, &dispatch->labels[body]);
    dispatch->positions[body] = jump_target(c);
}

static void finish_table(Compiler *c, const Dispatch *dispatch)
{
    if (dispatch->table_type == TYPE_UNDEF)
        return;
    Array *distances = array_empty();
    vec_each(item, &dispatch->cases) {
        Value value = fold_literal(c, item->value);
        ArrayKey key = value.type == TYPE_INT ? key_of_int(value.integer) : key_of_name(value.string);
        if (!array_find(distances, key))
            array_set(&distances, key, value_int(dispatch->positions[item->body] - dispatch->table_position));
    }
    uint32_t index = c->fn->code.items[dispatch->table_position].c;
    c->fn->switch_tables.items[index].distances =
        value_make_persistent(c->unit_arena, c->strings, value_array(distances)).array;
}

/* Gives the label of the default case, or NULL. */
static Label *collect_cases(Compiler *c, Dispatch *dispatch, const Stmt *stmt)
{
    Label *fallback = NULL;
    for (uint32_t i = 0; i < stmt->switch_on.cases.count; i++) {
        const AstSwitchCase *clause = &stmt->switch_on.cases.items[i];
        c->line = clause->line;
        if (clause->ends_in_semicolon)
            compile_diagnostic(
                c, E_DEPRECATED,
                "Case statements followed by a semicolon (;) are deprecated, use a colon (:) instead");
        if (clause->value)
            vec_push(&c->scratch, &dispatch->cases, (Case){clause->value, i});
        else if (fallback)
            compile_error(c, "Switch statements may only contain one default clause");
        else
            fallback = &dispatch->labels[i];
    }
    c->line = stmt->line;
    return fallback;
}

void compile_switch(Compiler *c, Stmt *stmt)
{
    Slot mark = temp_mark(c);
    Operand subject = compile_expr(c, stmt->switch_on.subject);
    Scope scope = {SCOPE_SWITCH, stmt, subject};
    Dispatch dispatch = dispatch_new(c, REL_EQUAL, stmt->switch_on.cases.count);
    Label *fallback = collect_cases(c, &dispatch, stmt);
    emit_dispatch(c, &dispatch, kept(subject));
    emit_jump(c, fallback ? fallback : &scope.on_break);

    scope_enter(c, &scope);
    for (uint32_t i = 0; i < stmt->switch_on.cases.count; i++) {
        begin_body(c, &dispatch, i);
        compile_statements(c, stmt->switch_on.cases.items[i].body);
    }
    scope_leave(c);
    finish_table(c, &dispatch);
    label_bind(c, &scope.on_break);
    emit_free(c, subject);
    temp_reset(c, mark);
}

static Label *collect_arms(Compiler *c, Dispatch *dispatch, const Expr *expr)
{
    Label *fallback = NULL;
    for (uint32_t i = 0; i < expr->match.arms.count; i++) {
        const AstMatchArm *arm = &expr->match.arms.items[i];
        vec_each(condition, &arm->conditions)
            vec_push(&c->scratch, &dispatch->cases, (Case){*condition, i});
        if (arm->conditions.count)
            continue;
        if (fallback) {
            c->line = arm->line;
            compile_error(c, "Match expressions may only contain one default arm");
        }
        fallback = &dispatch->labels[i];
    }
    return fallback;
}

/* If there were cases, an unset local has had its warning. */
static void emit_match_error(Compiler *c, Operand subject, bool had_cases)
{
    Slot mark = temp_mark(c);
    if (had_cases && is_local(subject))
        subject = emit_value(c, mark, (Insn){OP_MOVE_QUIET, .b = subject});
    emit(c, (Insn){OP_MATCH_ERROR, .b = subject});
    temp_reset(c, mark);
}

Operand compile_match(Compiler *c, Expr *expr)
{
    Slot result = temp_push(c);
    Operand subject = compile_expr(c, expr->match.subject);
    Dispatch dispatch = dispatch_new(c, REL_IDENTICAL, expr->match.arms.count);
    Label *fallback = collect_arms(c, &dispatch, expr);
    emit_dispatch(c, &dispatch, kept(subject));
    c->line = expr->line;
    if (fallback)
        emit_jump(c, fallback);
    else
        emit_match_error(c, subject, dispatch.cases.count > 0);

    Label end = {0};
    for (uint32_t i = 0; i < expr->match.arms.count; i++) {
        emit_jump(c, &end);
        begin_body(c, &dispatch, i);
        compile_into(c, expr->match.arms.items[i].result, result);
    }
    finish_table(c, &dispatch);
    label_bind(c, &end);
    emit_free(c, subject);
    temp_reset(c, result + 1);
    return consumed(result);
}
