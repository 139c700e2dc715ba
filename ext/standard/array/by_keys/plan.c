/*
 * Finding out what a comparison callback orders by.
 *
 * Most callbacks only read some keys from both arguments and compare them, in one of many spellings. So
 * the callback's bytecode is run on symbols. Where it compares a term of one argument with the same term
 * of the other, a supposition gives the outcome. The first run supposes that all keys are equal, and so
 * meets them in order. Two more runs for each key suppose that it is the first to differ, either way, and
 * must give opposite signs without a look at any later key. A real call takes one of those same paths, so
 * if none of them met an instruction with an effect, no call would.
 */
#include "ext/standard/array/by_keys/plan.h"

#include "vm/interp/observers.h"
#include "vm/object/closure.h"
#include "vm/request/name.h"
#include "vm/value/compare.h"
#include "vm/value/convert.h"
#include "vm/value/string.h"

enum { MOST_SLOTS = 24, MOST_LISTED = 4 * MOST_KEYS, ALL_EQUAL = MOST_KEYS };

typedef enum SymbolKind {
    SYMBOL_UNKNOWN, /* whatever makes or uses one ends the search */
    SYMBOL_CONSTANT,
    SYMBOL_TERM,
    SYMBOL_SIGNED, /* some integer with the sign of `constant` */
    SYMBOL_LIST,
    SYMBOL_CALLEE, /* `constant` is the name of a builtin, or of a method of the next slot */
} SymbolKind;

typedef struct Symbol {
    SymbolKind kind;
    Value constant;
    int index; /* of a term, or of a list's first element */
    int count; /* of a list's elements */
    bool is_of_second;
} Symbol;

typedef struct Run {
    SortPlan *plan;
    int differing_key, its_order;
    Symbol slots[MOST_SLOTS];
    Symbol listed[MOST_LISTED];
    int listed_count;
} Run;

static const Symbol UNKNOWN = {SYMBOL_UNKNOWN};

static Symbol constant(Value value)
{
    return value.type == TYPE_UNDEF ? UNKNOWN : (Symbol){SYMBOL_CONSTANT, value_deref(value)};
}

static bool is_constant(Symbol symbol, ValueType type)
{
    return symbol.kind == SYMBOL_CONSTANT && symbol.constant.type == type;
}

static bool has_known_sign(Symbol symbol)
{
    return symbol.kind == SYMBOL_SIGNED || is_constant(symbol, TYPE_INT);
}

static Symbol symbol_at(const Run *run, Operand operand)
{
    switch (operand_kind(operand)) {
    case OPERAND_NONE: return UNKNOWN;
    case OPERAND_CONSTANT: return constant(run->plan->func->decl->constants[operand_index(operand)]);
    default: return run->slots[operand_index(operand)];
    }
}

/* Terms */

static Source source_of(Symbol symbol)
{
    return (Source){symbol.kind == SYMBOL_TERM ? symbol.index : NO_TERM, symbol.constant};
}

static bool is_same_source(Source a, Source b)
{
    return a.term == b.term && a.constant.type == b.constant.type && a.constant.integer == b.constant.integer;
}

static Symbol read_term(Run *run, TermKind kind, Symbol base, Symbol key)
{
    SortPlan *plan = run->plan;
    Term term = {kind, source_of(base), source_of(key)};
    if (base.kind == SYMBOL_CONSTANT && key.kind == SYMBOL_CONSTANT)
        return constant(sort_term_read(&term, plan->func, base.constant, key.constant));
    bool varies_by_base = base.kind == SYMBOL_TERM && key.kind == SYMBOL_CONSTANT;
    if (!varies_by_base && !(kind == TERM_DIM && base.kind == SYMBOL_CONSTANT && key.kind == SYMBOL_TERM))
        return UNKNOWN;
    int index = 0;
    for (const Term *known = plan->terms; index < plan->term_count; known++, index++) {
        if (known->kind == kind && is_same_source(known->base, term.base) &&
            is_same_source(known->key, term.key))
            break;
    }
    if (index == MOST_TERMS)
        return UNKNOWN;
    if (index == plan->term_count)
        plan->terms[plan->term_count++] = term;
    return (Symbol){SYMBOL_TERM, .index = index, .is_of_second = base.is_of_second || key.is_of_second};
}

/* Comparing */

/* The supposed order of two terms, as a constant. `use` has the flags that this comparison needs. */
static Symbol order_of_terms(Run *run, Symbol left, Symbol right, SortKey use)
{
    SortPlan *plan = run->plan;
    if (left.kind != SYMBOL_TERM || right.kind != SYMBOL_TERM || left.index != right.index ||
        left.is_of_second == right.is_of_second)
        return UNKNOWN;
    int index = 0;
    while (index < plan->key_count &&
           (plan->keys[index].term != left.index || plan->keys[index].as_text != use.as_text))
        index++;
    if (index > run->differing_key || index == MOST_KEYS)
        return UNKNOWN;
    if (index == plan->key_count)
        plan->keys[plan->key_count++] = (SortKey){left.index, use.as_text};
    plan->keys[index].is_subtracted |= use.is_subtracted;
    plan->keys[index].is_tested_for_identity |= use.is_tested_for_identity;
    int order = index == run->differing_key ? run->its_order : 0;
    return constant(value_int(left.is_of_second ? -order : order));
}

static Symbol order_of(Run *run, Symbol left, Symbol right, SortKey use)
{
    if (left.kind == SYMBOL_SIGNED && is_constant(right, TYPE_INT) && !right.constant.integer)
        return constant(left.constant);
    if (is_constant(left, TYPE_INT) && is_constant(right, TYPE_INT))
        return constant(value_int(int_compare(left.constant.integer, right.constant.integer)));
    if (left.kind != SYMBOL_LIST || right.kind != SYMBOL_LIST || left.count != right.count)
        return order_of_terms(run, left, right, use);
    Symbol order = constant(value_int(0));
    for (int i = 0; i < left.count && order.kind == SYMBOL_CONSTANT && !order.constant.integer; i++)
        order = order_of(run, run->listed[left.index + i], run->listed[right.index + i], use);
    return order;
}

static Symbol relation_holds(Run *run, uint8_t mode, Symbol left, Symbol right)
{
    Relation relation = mode & ~MODE_NEGATED;
    bool is_negated = mode & MODE_NEGATED;
    if (relation == REL_IDENTICAL && is_constant(left, TYPE_STRING) && is_constant(right, TYPE_STRING))
        return constant(value_bool(string_equal(left.constant.string, right.constant.string) != is_negated));
    Symbol order = order_of(run, left, right, (SortKey){.is_tested_for_identity = relation == REL_IDENTICAL});
    int64_t sign = order.constant.integer;
    bool holds = relation == REL_LESS ? sign < 0 : relation == REL_LESS_EQUAL ? sign <= 0 : sign == 0;
    return order.kind == SYMBOL_UNKNOWN ? UNKNOWN : constant(value_bool(holds != is_negated));
}

static Symbol with_any_magnitude(Symbol order)
{
    return order.kind == SYMBOL_UNKNOWN ? UNKNOWN : (Symbol){SYMBOL_SIGNED, order.constant};
}

/* By 1 or -1, as for a direction. */
static Symbol product_of(Symbol left, Symbol right)
{
    if (!has_known_sign(left) || !has_known_sign(right) ||
        (left.kind == SYMBOL_SIGNED && right.kind == SYMBOL_SIGNED))
        return UNKNOWN;
    int64_t a = left.constant.integer, b = right.constant.integer;
    bool are_units = a >= -1 && a <= 1 && b >= -1 && b <= 1;
    return are_units ? (Symbol){MAX(left.kind, right.kind), value_int(a * b)} : UNKNOWN;
}

/* Instructions */

static Symbol make_list(Run *run, const Insn *pc)
{
    Symbol list = {SYMBOL_LIST, .index = run->listed_count, .count = (int)pc->c};
    if (run->listed_count + list.count > MOST_LISTED)
        return UNKNOWN;
    for (uint32_t i = 0; i < pc->c; i++)
        run->listed[run->listed_count++] = run->slots[operand_index(pc->b) + i];
    return list;
}

static Symbol find_builtin(Run *run, const Insn *pc)
{
    const Func *func =
        function_at_site(symbol_at(run, pc->b).constant.pointer, &run->plan->func->caches[pc->x]);
    run->slots[operand_index(pc->a) + 1] = UNKNOWN;
    bool is_plain =
        func && func->decl->builtin && !(func->flags & FUNC_HAS_REF_PARAMS) && !func_is_observed(func);
    return is_plain ? (Symbol){SYMBOL_CALLEE, value_string(func->name)} : UNKNOWN;
}

static Symbol find_method(Run *run, const Insn *pc)
{
    Symbol receiver = symbol_at(run, pc->b), name = symbol_at(run, pc->c);
    run->slots[operand_index(pc->a) + 1] = receiver;
    return is_constant(name, TYPE_STRING) ? (Symbol){SYMBOL_CALLEE, name.constant} : UNKNOWN;
}

static Symbol call(Run *run, const Insn *pc)
{
    const Symbol *pair = &run->slots[operand_index(pc->b)], *args = pair + 2;
    String *name = pair->constant.string;
    if (pair[1].kind != SYMBOL_UNKNOWN)
        return pc->c ? UNKNOWN : read_term(run, TERM_GETTER, pair[1], constant(pair->constant));
    if (pc->c == 2 && string_is(name, "strcmp"))
        return with_any_magnitude(order_of_terms(run, args[0], args[1], (SortKey){.as_text = true}));
    if (pc->c == 1 && (string_is(name, "strlen") || string_is(name, "count")))
        return read_term(run, string_is(name, "count") ? TERM_COUNT : TERM_LENGTH, args[0],
                         constant(value_null()));
    return UNKNOWN;
}

static Symbol result_of(Run *run, const Insn *pc)
{
    const OperandRole *roles = opcode_info[pc->opcode].roles;
    Symbol b = roles[1] == ROLE_IN || roles[1] == ROLE_PLACE ? symbol_at(run, pc->b) : constant(value_null());
    bool reads_c = roles[2] == ROLE_IN && pc->opcode != OP_RETURN; /* a sort discards no result */
    Symbol c = reads_c ? symbol_at(run, pc->c) : constant(value_null());
    if (b.kind == SYMBOL_UNKNOWN || c.kind == SYMBOL_UNKNOWN)
        return UNKNOWN;
    switch (pc->opcode) {
    case OP_MOVE:
    case OP_SEND_VARIABLE: return b;
    case OP_GET_DIM: return read_term(run, TERM_DIM, b, c);
    case OP_GET_PROP: return read_term(run, TERM_PROPERTY, b, c);
    case OP_NEW_LIST: return make_list(run, pc);
    case OP_INIT_FUNCTION: return find_builtin(run, pc);
    case OP_INIT_METHOD: return find_method(run, pc);
    case OP_CALL: return pc->mode == CALL_DISCARD ? UNKNOWN : call(run, pc);
    case OP_SPACESHIP: return order_of(run, b, c, (SortKey){0});
    case OP_SUB: return with_any_magnitude(order_of_terms(run, b, c, (SortKey){.is_subtracted = true}));
    case OP_MUL: return product_of(b, c);
    case OP_COMPARE:
    case OP_JUMP_COMPARE: return relation_holds(run, pc->mode, b, c);
    case OP_JUMP_IF:
        return has_known_sign(b) || is_constant(b, TYPE_BOOL)
                   ? constant(value_bool(!b.constant.integer == !!pc->mode))
                   : UNKNOWN;
    case OP_CHECK_RETURN:
        return run->plan->func->decl->return_type.mask & HINT_INT && has_known_sign(b) ? b : UNKNOWN;
    case OP_RETURN: return has_known_sign(b) ? b : UNKNOWN;
    case OP_JUMP: return constant(value_bool(true));
    case OP_FREE:
    case OP_CHECK_PARAM: /* each element is checked once, as it is read */
    case OP_SEND_RESULT:
    case OP_JUMP_IF_BY_REF: return constant(value_bool(false));
    case OP_CHECK_THIS: return is_constant(run->slots[SLOT_CONTEXT], TYPE_OBJECT) ? b : UNKNOWN;
    default: return UNKNOWN;
    }
}

static bool is_captured(const FuncDecl *decl, Slot slot)
{
    return decl->flags & FUNC_CLOSURE && slot - decl->closure_slot <= decl->capture_count;
}

/* False if the callback's answer is not known. It has no loop, so this ends. */
static bool suppose(const Run *start, int differing_key, int its_order, int *answer)
{
    Run run = *start;
    run.differing_key = differing_key;
    run.its_order = its_order;
    for (const Insn *pc = run.plan->func->decl->code;;) {
        Symbol result = result_of(&run, pc);
        const OpcodeInfo *info = &opcode_info[pc->opcode];
        *answer = int_compare(result.constant.integer, 0);
        if (result.kind == SYMBOL_UNKNOWN || pc->opcode == OP_RETURN)
            return result.kind != SYMBOL_UNKNOWN;
        if (info->roles[0] != ROLE_NO && operand_kind(pc->a) != OPERAND_NONE) {
            if (is_captured(run.plan->func->decl, operand_index(pc->a))) /* perhaps by reference */
                return false;
            run.slots[operand_index(pc->a)] = result;
        }
        pc += info->x_role == ROLE_TARGET && *answer ? pc->x : 1;
    }
}

static void bind_frame(Run *run, const Callable *callback)
{
    const FuncDecl *decl = callback->func->decl;
    run->slots[SLOT_FIRST_LOCAL] = (Symbol){SYMBOL_TERM};
    run->slots[SLOT_FIRST_LOCAL + 1] = (Symbol){SYMBOL_TERM, .is_of_second = true};
    Value context = context_to_value(callback->context);
    if (decl->flags & FUNC_CLOSURE) {
        const Closure *closure = closure_of(context.object);
        for (uint32_t i = 0; i < decl->capture_count; i++)
            run->slots[decl->closure_slot + 1 + i] = constant(closure->captures[i]);
        context = closure->context;
    }
    run->slots[SLOT_CONTEXT] = context.type == TYPE_OBJECT ? constant(context) : UNKNOWN;
}

bool sort_plan_find(SortPlan *plan, const Callable *callback)
{
    const FuncDecl *decl = callback->func->decl;
    const FuncFlags unusual =
        FUNC_RETURNS_REF | FUNC_VARIADIC | FUNC_HAS_REF_PARAMS | FUNC_DEPRECATED | FUNC_TRAMPOLINE;
    if (!decl->code || decl->flags & unusual || decl->param_count != 2 || decl->slot_count > MOST_SLOTS ||
        func_is_observed(callback->func))
        return false;
    *plan = (SortPlan){callback->func, .term_count = 1};
    Run start = {plan};
    bind_frame(&start, callback);
    int if_equal, if_less, if_greater;
    if (!suppose(&start, ALL_EQUAL, 0, &if_equal) || if_equal)
        return false;
    for (int i = 0; i < plan->key_count; i++) {
        if (!suppose(&start, i, -1, &if_less) || !suppose(&start, i, 1, &if_greater) ||
            if_less * if_greater != -1)
            return false;
        plan->keys[i].is_descending = if_less > 0;
    }
    return true;
}
