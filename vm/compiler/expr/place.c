#include "vm/compiler/expr/place.h"

static bool is_named(const Expr *expr, Span name)
{
    return expr->kind == EXPR_VARIABLE && span_equal(expr->string, name);
}

bool is_this(const Expr *expr)
{
    return is_named(expr, SPAN("this"));
}

bool is_globals(const Expr *expr)
{
    return is_named(expr, SPAN("GLOBALS"));
}

bool is_plain_variable(const Expr *expr)
{
    return expr->kind == EXPR_VARIABLE && !is_this(expr) && !is_globals(expr) &&
           !is_superglobal(expr->string);
}

bool is_variable(const Expr *expr)
{
    return expr->kind >= EXPR_VARIABLE && expr->kind <= EXPR_STATIC_PROPERTY;
}

bool is_nullsafe_chain(const Expr *expr)
{
    for (;;) {
        if (expr->kind == EXPR_INDEX) {
            expr = expr->index.base;
        } else if (expr->kind == EXPR_PROPERTY || expr->kind == EXPR_STATIC_PROPERTY) {
            if (expr->member.nullsafe)
                return true;
            expr = expr->member.base;
        } else if (expr->kind == EXPR_METHOD_CALL || expr->kind == EXPR_STATIC_CALL) {
            if (expr->call.nullsafe)
                return true;
            expr = expr->call.target;
        } else {
            return false;
        }
    }
}

const Expr *chain_root(const Expr *expr)
{
    while (expr->kind == EXPR_INDEX || expr->kind == EXPR_PROPERTY)
        expr = expr->kind == EXPR_INDEX ? expr->index.base : expr->member.base;
    return expr;
}

bool is_writable_chain(const Expr *expr)
{
    const Expr *root = chain_root(expr);
    return (is_variable(root) || is_call(root)) && !is_nullsafe_chain(expr);
}

void check_writable(Compiler *c, const Expr *expr)
{
    if (is_call(expr))
        compile_error(c, "Can't use %s return value in write context",
                      expr->kind == EXPR_METHOD_CALL || expr->kind == EXPR_STATIC_CALL ? "method"
                                                                                       : "function");
    if (is_nullsafe_chain(expr))
        compile_error(c, "Can't use nullsafe operator in write context");
    if (is_globals(expr))
        compile_error(c, "$GLOBALS can only be modified using the $GLOBALS[$name] = $value syntax");
}

/* Preparing */

static Place *new_place(Compiler *c, PlaceKind kind, const Place *base, Operand operand)
{
    Place *place = arena_new(&c->scratch, Place);
    *place = (Place){kind, c->line, operand, base};
    return place;
}

static bool only_reads(Intent intent)
{
    return intent == INTENT_READ || intent == INTENT_QUIET;
}

static bool this_is_certain(const Compiler *c)
{
    const FuncDecl *decl = c->fn->decl;
    return c->fn->cls && !(decl->flags & FUNC_CLOSURE) && !(decl->modifiers & MOD_STATIC);
}

static Operand this_operand(Compiler *c)
{
    c->fn->decl->flags |= FUNC_USES_THIS;
    if (!this_is_certain(c))
        emit(c, (Insn){OP_CHECK_THIS});
    return in_slot(SLOT_CONTEXT);
}

static void note_response_header(Compiler *c, Intent intent)
{
    c->fn->decl->flags |= FUNC_DYNAMIC_VARS;
    bool is_read = intent == INTENT_READ || intent == INTENT_ARGUMENT;
    if (is_read && !c->fn->knows_response_header)
        compile_diagnostic(c, E_DEPRECATED,
                           "The predefined locally scoped $http_response_header variable is deprecated, "
                           "call http_get_last_response_headers() instead");
    c->fn->knows_response_header |= is_read || intent == INTENT_WRITE;
}

static const Place *prepare_named(Compiler *c, Span name, Intent intent)
{
    if (is_exactly(name, "this"))
        return new_place(c, PLACE_OPERAND, NULL, this_operand(c));
    if (is_exactly(name, "GLOBALS"))
        return new_place(c, PLACE_OPERAND, NULL, emit_value(c, temp_mark(c), (Insn){OP_FETCH_GLOBALS}));
    if (is_superglobal(name))
        return new_place(c, PLACE_GLOBAL, NULL, constant_string(c, intern(c, name)));
    if (is_exactly(name, "http_response_header"))
        note_response_header(c, intent);
    return new_place(c, PLACE_OPERAND, NULL, in_slot(local_slot(c, name)));
}

/* The name of a variable or property, which is a string already if it is a constant. */
static Operand compile_name(Compiler *c, Expr *expr)
{
    Operand name = compile_expr(c, expr);
    if (!is_constant(name) || constant_value(c, name).type == TYPE_STRING)
        return name;
    return emit_value(c, temp_mark(c), (Insn){OP_CAST, TYPE_STRING, .b = name});
}

static const Place *prepare_variable_variable(Compiler *c, Expr *expr, Intent intent)
{
    Value name = fold(c, expr->operand);
    if (name.type == TYPE_STRING && is_superglobal(string_span(name.string)))
        return prepare_named(c, string_span(name.string), intent);
    if (name.type == TYPE_STRING && !string_is(name.string, "this") && !string_is(name.string, "GLOBALS"))
        local_slot(c, string_span(name.string)); /* as in PHP, it takes its turn among the locals */
    c->fn->decl->flags |= FUNC_DYNAMIC_VARS;
    return new_place(c, PLACE_NAMED, NULL, compile_name(c, expr->operand));
}

/* A constant expression runs no code of an object: it has dimensions of none, and properties only of enums.
 */
static const Place *restrict_base(Compiler *c, const Place *base, PlaceKind step, Intent intent)
{
    if (!c->fn->is_in_constant_expression)
        return base;
    Operand value = place_read(c, base, intent == INTENT_QUIET ? ACCESS_QUIET : ACCESS_READ);
    Slot mark = temp_mark(c);
    Label allowed = {0};
    Operand is_object = emit_value(c, mark, (Insn){OP_IS_TYPE, .b = kept(value), .c = HINT_OBJECT});
    emit_branch(c, &allowed, (Insn){OP_JUMP_IF, MODE_NEGATED, .b = is_object});
    if (step == PLACE_PROP) {
        Operand cls = constant(c, value_pointer(name_ref(c, NAME_CLASS, SPAN("UnitEnum"))));
        Operand is_enum =
            emit_value(c, mark, (Insn){OP_INSTANCE_OF, CLASS_NAMED, .b = cls, .c = kept(value)});
        emit_branch(c, &allowed, (Insn){OP_JUMP_IF, .b = is_enum});
    }
    temp_reset(c, mark);
    emit_throw_error(c, step == PLACE_PROP
                            ? "Fetching properties on non-enums in constant expressions is not allowed"
                            : "Cannot use [] on objects in constant expression");
    label_bind(c, &allowed);
    return new_place(c, PLACE_OPERAND, NULL, value);
}

static const Place *prepare_index(Compiler *c, Expr *expr, Intent intent, Label *if_null)
{
    Expr *key = expr->index.key;
    if (is_globals(expr->index.base)) {
        if (!key)
            compile_error(c, "Cannot append to $GLOBALS");
        return new_place(c, PLACE_GLOBAL, NULL, compile_name(c, key));
    }
    const Place *base = place_prepare(c, expr->index.base, intent, if_null);
    if (!key && only_reads(intent))
        compile_error(c, "Cannot use [] for reading");
    if (!key && intent == INTENT_UNSET)
        compile_error(c, "Cannot use [] for unsetting");
    base = restrict_base(c, base, PLACE_DIM, intent);
    return new_place(c, PLACE_DIM, base, key ? compile_expr(c, key) : NO_OPERAND);
}

static void note_backing_value(Compiler *c, const Expr *expr)
{
    String *hooked = c->fn->decl->hooked_property;
    const Expr *name = expr->member.name;
    if (hooked && is_this(expr->member.base) && name->kind == EXPR_STRING &&
        string_equal_span(hooked, name->string))
        c->cls->uses_backing_value = true;
}

static const Place *prepare_property(Compiler *c, Expr *expr, Intent intent, Label *if_null)
{
    note_backing_value(c, expr);
    const Place *base;
    if (expr->member.nullsafe) {
        Access access = intent == INTENT_QUIET ? ACCESS_QUIET : ACCESS_READ;
        Operand object = compile_link(c, expr->member.base, access, if_null);
        base = new_place(c, PLACE_OPERAND, NULL, emit_null_check(c, object, access, if_null));
    } else {
        base = place_prepare(c, expr->member.base, intent, if_null);
    }
    base = restrict_base(c, base, PLACE_PROP, intent);
    return new_place(c, PLACE_PROP, base, compile_name(c, expr->member.name));
}

static const Place *prepare_static(Compiler *c, Expr *expr, Label *if_null)
{
    Slot mark = temp_mark(c);
    ClassOperand cls = pin_class(c, mark, compile_class_link(c, expr->member.base, if_null));
    Place *place = new_place(c, PLACE_STATIC, NULL, compile_name(c, expr->member.name));
    place->cls = cls;
    return place;
}

static const Place *prepare_value(Compiler *c, Expr *expr, Intent intent, Label *if_null)
{
    bool is_written = intent == INTENT_WRITE || intent == INTENT_UNSET;
    if (is_written && is_operator_call(c, expr))
        compile_error(c, "Cannot use result of built-in function in write context");
    if (is_written && !is_call(expr))
        compile_error(c, "Cannot use temporary expression in write context");
    if (!is_call(expr))
        return new_place(c, PLACE_OPERAND, NULL, compile_expr(c, expr));
    Operand result = compile_call_link(c, expr, only_reads(intent) ? CALL_VALUE : CALL_KEEP_REF, if_null);
    Place *place = new_place(c, PLACE_OPERAND, NULL, result);
    place->may_be_ref = !only_reads(intent);
    return place;
}

const Place *place_prepare(Compiler *c, Expr *expr, Intent intent, Label *if_null)
{
    c->line = expr->line;
    switch (expr->kind) {
    case EXPR_VARIABLE: return prepare_named(c, expr->string, intent);
    case EXPR_VARIABLE_VARIABLE: return prepare_variable_variable(c, expr, intent);
    case EXPR_INDEX: return prepare_index(c, expr, intent, if_null);
    case EXPR_PROPERTY: return prepare_property(c, expr, intent, if_null);
    case EXPR_STATIC_PROPERTY: return prepare_static(c, expr, if_null);
    default: return prepare_value(c, expr, intent, if_null);
    }
}

/* Walking */

/* One step of a walk, at the line of its place. Its result takes the slot of `b` where it can. */
static Operand emit_step(Compiler *c, const Place *place, Insn insn)
{
    uint32_t line = c->line;
    c->line = place->line;
    insn.a = is_consumed(insn.b) ? kept(insn.b) : in_slot(temp_push(c));
    emit(c, insn);
    c->line = line;
    return consumed(operand_index(insn.a));
}

Operand place_class(Compiler *c, const Place *place)
{
    if (place->cls.ref == CLASS_DYNAMIC)
        return place->cls.operand;
    return emit_step(c, place, (Insn){OP_FETCH_CLASS, place->cls.ref, .b = place->cls.operand});
}

static Operand read_place(Compiler *c, const Place *place, Access access, bool consumes)
{
    Operand operand = consumes ? place->operand : kept(place->operand);
    switch (place->kind) {
    case PLACE_OPERAND:
        if (place->may_be_ref && consumes) {
            Operand value = emit_step(c, place, (Insn){OP_MOVE, .b = kept(operand)});
            emit_free(c, operand);
            return value;
        }
        return operand;
    case PLACE_NAMED: return emit_step(c, place, (Insn){OP_FETCH_VAR, access, .b = operand});
    case PLACE_GLOBAL: return emit_step(c, place, (Insn){OP_FETCH_GLOBAL, access, .b = operand});
    case PLACE_STATIC: {
        Operand cls = place_class(c, place);
        cls = consumes || place->cls.ref != CLASS_DYNAMIC ? cls : kept(cls);
        return emit_step(c, place, (Insn){OP_GET_STATIC, access, .b = cls, .c = operand});
    }
    case PLACE_DIM:
    case PLACE_PROP: break;
    }
    Operand base = read_place(c, place->base, access, consumes);
    Opcode opcode = place->kind == PLACE_DIM ? OP_GET_DIM : OP_GET_PROP;
    return emit_step(c, place, (Insn){opcode, access, .b = base, .c = operand});
}

Operand place_read(Compiler *c, const Place *place, Access access)
{
    return read_place(c, place, access, true);
}

Operand place_peek(Compiler *c, const Place *place)
{
    return read_place(c, place, ACCESS_QUIET, false);
}

Operand place_address(Compiler *c, const Place *place, Access access, PlaceUse use)
{
    Operand operand = place->operand;
    switch (place->kind) {
    case PLACE_OPERAND:
        if (operand == in_slot(SLOT_CONTEXT) && use != USE_DIM && use != USE_PROP)
            return to_temp(c, operand);
        return operand;
    case PLACE_NAMED: return emit_step(c, place, (Insn){OP_FETCH_VAR, access, .b = operand});
    case PLACE_GLOBAL: return emit_step(c, place, (Insn){OP_FETCH_GLOBAL, access, .b = operand});
    case PLACE_STATIC:
        return emit_step(c, place,
                         (Insn){OP_PLACE_STATIC, access, .b = place_class(c, place), .c = operand, .d = use});
    case PLACE_DIM:
    case PLACE_PROP: break;
    }
    bool is_dim = place->kind == PLACE_DIM;
    Operand base = place_address(c, place->base, access, is_dim ? USE_DIM : USE_PROP);
    return emit_step(
        c, place, (Insn){is_dim ? OP_PLACE_DIM : OP_PLACE_PROP, access, .b = base, .c = operand, .d = use});
}

void place_abandon(Compiler *c, const Place *place)
{
    if (place->base)
        place_abandon(c, place->base);
    emit_free(c, place->operand);
}

bool place_appends(const Place *place)
{
    while (place && !(place->kind == PLACE_DIM && place->operand == NO_OPERAND))
        place = place->base;
    return place != NULL;
}

/* Whole expressions */

Operand compile_link(Compiler *c, Expr *expr, Access access, Label *if_null)
{
    if (is_call(expr))
        return compile_call_link(c, expr, CALL_VALUE, if_null);
    if (!is_variable(expr))
        return compile_expr(c, expr);
    Slot mark = temp_mark(c);
    const Place *place = place_prepare(c, expr, access == ACCESS_QUIET ? INTENT_QUIET : INTENT_READ, if_null);
    return settle(c, mark, place_read(c, place, access));
}

ClassOperand compile_class_link(Compiler *c, Expr *expr, Label *if_null)
{
    if (is_nullsafe_chain(expr))
        return (ClassOperand){CLASS_DYNAMIC, compile_link(c, expr, ACCESS_READ, if_null)};
    return compile_class_ref(c, expr);
}

Operand emit_null_check(Compiler *c, Operand object, Access access, Label *if_null)
{
    if (object == in_slot(SLOT_CONTEXT))
        return object;
    if (access == ACCESS_QUIET && is_local(object))
        object = emit_value(c, temp_mark(c), (Insn){OP_MOVE_QUIET, .b = object});
    emit_branch(c, if_null,
                (Insn){OP_JUMP_COMPARE, REL_IDENTICAL, .b = kept(object), .c = constant(c, value_null())});
    return object;
}

Operand end_chain(Compiler *c, Slot mark, Operand result, Label *if_null, Value fallback)
{
    if (!label_is_used(if_null))
        return result;
    Label end = {0};
    emit_move(c, mark, result);
    emit_jump(c, &end);
    label_bind(c, if_null);
    result = emit_value(c, mark, (Insn){OP_MOVE, .b = constant(c, fallback)});
    label_bind(c, &end);
    return result;
}

Operand compile_variable(Compiler *c, Expr *expr, Access access)
{
    Slot mark = temp_mark(c);
    Label if_null = {0};
    return end_chain(c, mark, compile_link(c, expr, access, &if_null), &if_null, value_null());
}

static Operand compile_isset_this(Compiler *c, IssetMode mode)
{
    Slot mark = temp_mark(c);
    c->fn->decl->flags |= FUNC_USES_THIS;
    Operand is_set =
        emit_value(c, mark, (Insn){OP_IS_TYPE, .b = in_slot(SLOT_CONTEXT), .c = 1 << TYPE_OBJECT});
    return mode == ISSET_SET ? is_set : emit_value(c, mark, (Insn){OP_NOT, .b = is_set});
}

Operand compile_isset(Compiler *c, Expr *expr, IssetMode mode)
{
    Slot mark = temp_mark(c);
    if (!is_variable(expr) && mode == ISSET_EMPTY)
        return emit_value(c, mark, (Insn){OP_NOT, .b = compile_expr(c, expr)});
    if (!is_variable(expr))
        compile_error(c, "Cannot use isset() on the result of an expression "
                         "(you can use \"null !== expression\" instead)");
    if (is_this(expr))
        return compile_isset_this(c, mode);
    if (is_globals(expr))
        return constant(c, value_bool(mode == ISSET_SET));
    if (expr->kind == EXPR_INDEX && !expr->index.key)
        compile_error(c, "Cannot use [] for reading");

    Label if_null = {0};
    const Place *place = place_prepare(c, expr, INTENT_QUIET, &if_null);
    Insn test = {OP_ISSET, mode, .c = place->operand};
    if (place->base)
        test.opcode = place->kind == PLACE_DIM ? OP_ISSET_DIM : OP_ISSET_PROP;
    test.b = place_read(c, place->base ? place->base : place, ACCESS_QUIET);
    return end_chain(c, mark, emit_value(c, mark, test), &if_null, value_bool(mode == ISSET_EMPTY));
}

static Insn unset_insn(Compiler *c, const Place *place)
{
    switch (place->kind) {
    case PLACE_OPERAND: return (Insn){OP_UNSET, .b = place->operand};
    case PLACE_NAMED: return (Insn){OP_UNSET_VAR, .b = place->operand};
    case PLACE_GLOBAL: return (Insn){OP_UNSET_GLOBAL, .b = place->operand};
    case PLACE_STATIC: return (Insn){OP_UNSET_STATIC, .b = place_class(c, place), .c = place->operand};
    case PLACE_DIM:
        return (Insn){OP_UNSET_DIM, .b = place_address(c, place->base, ACCESS_UNSET, USE_DIM),
                      .c = place->operand};
    case PLACE_PROP:
        return (Insn){OP_UNSET_PROP, .b = place_address(c, place->base, ACCESS_UNSET, USE_PROP),
                      .c = place->operand};
    }
    UNREACHABLE();
}

void compile_unset(Compiler *c, Expr *expr)
{
    c->line = expr->line;
    check_writable(c, expr);
    if (is_this(expr))
        compile_error(c, "Cannot unset $this");
    if (expr->kind == EXPR_INDEX && !expr->index.key)
        compile_error(c, "Cannot use [] for unsetting");
    Slot mark = temp_mark(c);
    emit(c, unset_insn(c, place_prepare(c, expr, INTENT_UNSET, NULL)));
    temp_reset(c, mark);
}

Operand compile_reference(Compiler *c, Expr *expr, RefNotice notice)
{
    Slot mark = temp_mark(c);
    if (is_nullsafe_chain(expr))
        compile_error(c, "Cannot take reference of a nullsafe chain");
    if (is_variable(expr)) {
        Operand address = place_address(c, place_prepare(c, expr, INTENT_WRITE, NULL), ACCESS_WRITE, USE_REF);
        return emit_value(c, mark, (Insn){OP_MAKE_REF, .b = address});
    }
    Operand value = is_call(expr) ? compile_call(c, expr, CALL_KEEP_REF) : compile_expr(c, expr);
    return emit_value(c, mark, (Insn){OP_MAKE_REF, notice, .b = to_temp(c, value)});
}
