/* Comparisons, truth, type tests and the jumps that depend on them. */
#include "hhir/gen/gen.h"

#include "vm/array/array.h"
#include "vm/value/number.h"

enum { MOST_COMPARED_LABELS = 5, DENSE_SWITCH_FACTOR = 8, LARGEST_SWITCH_TABLE = 4096 };

/* Notes what a path knows from having taken one side of a condition. */
static void learn_from(Gen *g, Instr *condition, bool holds)
{
    for (; condition->op == IR_NOT; condition = condition->args[0])
        holds = !holds;
    if (!g->block)
        return;
    if (condition->op == IR_IS_TYPE) {
        TypeBits tested = instr_extra(condition, Test)->types;
        emit_assert_type(g, condition->args[0], type_of(holds ? tested : T_ANY & ~tested));
    } else if (condition->op == IR_INSTANCE_OF && holds) {
        emit_assert_type(g, condition->args[0], type_of_class(instr_extra(condition, Class)->cls, false));
    }
}

void gen_finish_test(Gen *g, Instr *condition)
{
    if (!g->block)
        return;
    if (opcode_info[gen_insn(g)->opcode].x_role != ROLE_TARGET) {
        gen_finish(g, owned(condition));
        return;
    }
    gen_release_operands(g);
    Path next = gen_fork(g, condition, gen_jump_probability(g));
    learn_from(g, condition, true);
    gen_goto(g, g->frame->pc + gen_insn(g)->x);
    gen_resume(g, next);
    learn_from(g, condition, false);
}

static void finish_negatable(Gen *g, Instr *condition, bool negated)
{
    gen_finish_test(g, negated ? emit1(g, IR_NOT, condition) : condition);
}

static void finish_string_truth(Gen *g, Instr *string, bool negated)
{
    Instr *length = emit_field(g, FIELD_STRING_LENGTH, string, T_INT);
    Path other = gen_fork(g, emit_compare(g, CMP_NE, length, emit_int(g, 1)), 0.8);
    finish_negatable(g, emit_nonzero(g, length), negated);
    gen_resume(g, other);
    Instr *byte = emit2(g, IR_STRING_BYTE, string, emit_int(g, 0));
    finish_negatable(g, emit_compare(g, CMP_NE, byte, emit_int(g, '0')), negated);
}

/* Only a native class can make its objects false, and none descends from a class of the program's. */
static bool is_always_true(Type object)
{
    const Class *cls = object.cls ? low_address(object.cls) : NULL;
    return cls && (object.is_exact ? !(cls->native && cls->native->cast)
                                   : !cls->native && !(cls->flags & (CLASS_BUILTIN | CLASS_INTERFACE)));
}

/* A test of a variable or property mostly comes before a use, which would guard the class anyway. */
static void finish_object_truth(Gen *g, Instr *object, const ValueProfile *seen, bool negated)
{
    const Class *likely = is_always_true(object->type) ? NULL : gen_exact_class(object, seen);
    if (likely && is_always_true(type_of_class(likely, true)))
        object = emit_check_type(g, object, type_of_class(likely, true));
    Instr *is_true = is_always_true(object->type) ? ir_bool(g->unit, true) : NULL;
    if (!is_true) {
        Instr *native = emit_field(g, FIELD_CLASS_NATIVE,
                                   emit_field(g, FIELD_OBJECT_CLASS, object, T_POINTER), T_POINTER);
        is_true = emit_compare(g, CMP_EQ, native, ir_pointer(g->unit, NULL));
    }
    Path native = gen_fork(g, is_true, 0.99);
    finish_negatable(g, ir_bool(g->unit, true), negated);
    gen_resume(g, native);
    finish_negatable(g, emit_helper(g, HELPER_OBJECT_IS_TRUE, type_of(T_BOOL), ARGS(object)), negated);
}

static void finish_truth_of_one_tag(Gen *g, Instr *value, const ValueProfile *seen, bool negated)
{
    switch (type_tag(value->type)) {
    case TYPE_UNDEF:
    case TYPE_NULL: finish_negatable(g, ir_bool(g->unit, false), negated); break;
    case TYPE_BOOL: finish_negatable(g, value, negated); break;
    case TYPE_INT: finish_negatable(g, emit_nonzero(g, value), negated); break;
    case TYPE_FLOAT:
        gen_guard_not_nan(g, value);
        finish_negatable(g, emit_compare(g, CMP_NE, value, emit_const(g, value_float(0))), negated);
        break;
    case TYPE_STRING: finish_string_truth(g, value, negated); break;
    case TYPE_ARRAY:
        finish_negatable(g, emit_nonzero(g, emit_field(g, FIELD_ARRAY_COUNT, value, T_INT)), negated);
        break;
    case TYPE_OBJECT: finish_object_truth(g, value, seen, negated); break;
    default: finish_negatable(g, ir_bool(g->unit, true), negated); break;
    }
}

void gen_finish_truth(Gen *g, Instr *value, const ValueProfile *seen, bool negated)
{
    if (!g->block)
        return;
    if (type_has_one_tag(value->type)) {
        finish_truth_of_one_tag(g, value, seen, negated);
    } else if (__builtin_popcount(type_bits_tags(value->type.bits)) <= 3) {
        TypeFork fork;
        gen_finish_truth(g, gen_if_type(g, &fork, value, type_bits_of_tags(1U << type_tag(value->type))),
                         seen, negated);
        gen_finish_truth(g, gen_else(g, &fork), seen, negated);
    } else {
        Instr *truth = emit_helper(g, HELPER_TRUTH, type_of(T_INT), ARGS(value));
        emit_guard(g, emit_compare(g, CMP_GE, truth, emit_int(g, 0)));
        finish_negatable(g, emit_nonzero(g, truth), negated);
    }
}

void gen_finish_isset(Gen *g, Instr *value)
{
    if (gen_insn(g)->mode == ISSET_EMPTY)
        gen_finish_truth(g, value, &(ValueProfile){0}, true);
    else
        gen_finish_test(g, emit_is_type(g, value, T_ANY & ~(T_UNDEF | T_NULL)));
}

bool gen_bool_xor(Gen *g)
{
    Instr *left = gen_read(g, AT_B, false).value, *right = gen_read(g, AT_C, false).value;
    if (!left || !right || !type_is(left->type, T_BOOL | T_INT) || !type_is(right->type, T_BOOL | T_INT))
        return false;
    Instr *is_right_true = emit_nonzero(g, emit_payload(g, right));
    gen_finish(g, owned(emit_select(g, emit_nonzero(g, emit_payload(g, left)),
                                    emit1(g, IR_NOT, is_right_true), is_right_true)));
    return true;
}

bool gen_truth_test(Gen *g)
{
    Instr *value = gen_read(g, AT_B, false).value;
    if (value)
        gen_finish_truth(g, value, gen_seen(g, AT_B),
                         gen_insn(g)->opcode == OP_NOT || gen_insn(g)->mode & MODE_NEGATED);
    return value;
}

static void finish_comparison(Gen *g, Instr *condition)
{
    finish_negatable(g, condition, gen_insn(g)->mode & MODE_NEGATED);
}

static bool is_empty_array(const Instr *value)
{
    return ir_is_const(value) && type_is(value->type, T_ARRAY) && !type_value(value->type).array->count;
}

static Instr *emit_identical_of_one_tag(Gen *g, Instr *left, Instr *right)
{
    switch (type_tag(left->type)) {
    case TYPE_NULL: return ir_bool(g->unit, true);
    case TYPE_STRING: return emit2(g, IR_SAME_STRING, left, right);
    case TYPE_ARRAY: {
        Instr *other = is_empty_array(left) ? right : left;
        return emit_compare(g, CMP_EQ, emit_field(g, FIELD_ARRAY_COUNT, other, T_INT), emit_int(g, 0));
    }
    default: return emit_compare(g, CMP_EQ, left, right);
    }
}

/* Nested arrays are left to the slow path, since they may be recursive, which throws. */
static bool compare_flatly(Gen *g, Instr *left, Instr *right)
{
    Instr *answer = emit_helper(g, HELPER_FLATLY_IDENTICAL, type_of(T_INT), ARGS(left, right));
    Path nested = gen_fork(g, emit_compare(g, CMP_GE, answer, emit_int(g, 0)), 0.8);
    finish_comparison(g, emit_nonzero(g, answer));
    gen_resume(g, nested);
    return !g->block;
}

static bool compare_identical(Gen *g, Instr *left, Instr *right)
{
    if (type_maybe(left->type, T_ARRAY) && type_maybe(right->type, T_ARRAY) && !is_empty_array(left) &&
        !is_empty_array(right))
        return compare_flatly(g, left, right);
    Instr *known = type_has_one_tag(left->type) ? left : right, *other = known == left ? right : left;
    if (!type_has_one_tag(known->type)) {
        finish_comparison(g, emit_helper(g, HELPER_IDENTICAL, type_of(T_BOOL), ARGS(left, right)));
    } else if (type_is(known->type, T_NULL)) {
        finish_comparison(g, emit_is_type(g, other, T_NULL));
    } else {
        TypeFork fork;
        Instr *alike = gen_if_type(g, &fork, other, type_bits_of_tags(1U << type_tag(known->type)));
        if (g->block)
            finish_comparison(g, emit_identical_of_one_tag(g, alike, known));
        gen_else(g, &fork);
        finish_comparison(g, ir_bool(g->unit, false));
    }
    return true;
}

static bool is_word(const Instr *string)
{
    return ir_is_const(string) &&
           numeric_value(string_span(type_value(string->type).string)).type == TYPE_UNDEF;
}

typedef void NumberUse(Gen *g, Instr *left, Instr *right);

/* On a path for each pair of tags, with two integers or else two floats. */
static void use_as_like_numbers(Gen *g, NumberUse *use, Instr *left, Instr *right)
{
    TypeFork fork;
    if (!g->block)
        return;
    if (!type_has_one_tag(left->type)) {
        use_as_like_numbers(g, use, gen_if_type(g, &fork, left, T_INT), right);
        use_as_like_numbers(g, use, gen_else(g, &fork), right);
    } else if (!type_has_one_tag(right->type)) {
        use_as_like_numbers(g, use, left, gen_if_type(g, &fork, right, T_INT));
        use_as_like_numbers(g, use, left, gen_else(g, &fork));
    } else if (left->type.bits == right->type.bits) {
        use(g, left, right);
    } else {
        Instr *real = gen_as_float(g, left);
        use(g, real, gen_as_float(g, right));
    }
}

static Comparison comparison_of(Relation relation)
{
    return relation == REL_EQUAL ? CMP_EQ : relation == REL_LESS ? CMP_LT : CMP_LE;
}

static void compare_numbers(Gen *g, Instr *left, Instr *right)
{
    finish_comparison(g, emit_compare(g, comparison_of(gen_insn(g)->mode & ~MODE_NEGATED), left, right));
}

static Instr *emit_string_comparison(Gen *g, Comparison comparison, Instr *left, Instr *right)
{
    if (comparison != CMP_EQ)
        return emit_compare(g, comparison,
                            emit_helper(g, HELPER_STRINGS_ORDER, type_of(T_INT), ARGS(left, right)),
                            emit_int(g, 0));
    bool are_bytes = ir_root(left)->op == IR_BYTE_STRING && ir_root(right)->op == IR_BYTE_STRING;
    if (are_bytes || is_word(left) || is_word(right))
        return emit2(g, IR_SAME_STRING, left, right);
    return emit_helper(g, HELPER_STRINGS_EQUAL, type_of(T_BOOL), ARGS(left, right));
}

/* Two single bytes compare as bytes, whether or not they are digits. */
static void compare_strings(Gen *g, Comparison comparison, Instr *left, Instr *right)
{
    bool has_byte = false;
    Instr *strings[] = {left, right}, *bytes[2], *are_bytes = ir_bool(g->unit, true);
    for (unsigned i = 0; i < 2; i++) {
        Instr *is_byte =
            emit_compare(g, CMP_EQ, emit_field(g, FIELD_STRING_LENGTH, strings[i], T_INT), emit_int(g, 1));
        has_byte |= ir_is_const(is_byte) && is_byte->type.payload;
        are_bytes = ir_is_const(is_byte) && is_byte->type.payload ? are_bytes : is_byte;
    }
    if (has_byte && !(comparison == CMP_EQ && (is_word(left) || is_word(right)))) {
        Path longer = gen_fork(g, are_bytes, 0.9);
        for (unsigned i = 0; i < 2; i++)
            bytes[i] = emit2(g, IR_STRING_BYTE, strings[i], emit_int(g, 0));
        finish_comparison(g, emit_compare(g, comparison, bytes[0], bytes[1]));
        gen_resume(g, longer);
    }
    finish_comparison(g, emit_string_comparison(g, comparison, left, right));
}

/* Null equals the empty string, no object, and otherwise whatever is false. */
static void compare_with_null(Gen *g, Instr *value)
{
    TypeFork fork;
    Instr *string = gen_if_type(g, &fork, value, T_STRING);
    finish_comparison(
        g, emit_compare(g, CMP_EQ, emit_field(g, FIELD_STRING_LENGTH, string, T_INT), emit_int(g, 0)));
    gen_if_type(g, &fork, gen_else(g, &fork), T_OBJECT);
    finish_comparison(g, ir_bool(g->unit, false));
    gen_finish_truth(g, gen_else(g, &fork), gen_seen(g, AT_B), !(gen_insn(g)->mode & MODE_NEGATED));
}

/* The object, guarded to be a case of an enum, which equals nothing but itself; or NULL. */
static Instr *as_enum_case(Gen *g, Instr *object)
{
    const Class *cls = gen_exact_class(object, gen_seen(g, AT_B));
    return cls && cls->flags & CLASS_ENUM ? emit_check_type(g, object, type_of_class(cls, true)) : NULL;
}

static Instr *emit_scalar_comparison(Gen *g, Comparison comparison, Instr *left, Instr *right)
{
    if (comparison == CMP_EQ)
        return emit_helper(g, HELPER_SCALARS_EQUAL, type_of(T_BOOL), ARGS(left, right));
    Instr *order = emit_helper(g, HELPER_SCALARS_ORDER, type_of(T_INT), ARGS(left, right));
    return emit_compare(g, comparison, order, emit_int(g, 0));
}

bool gen_compare(Gen *g)
{
    Relation relation = gen_insn(g)->mode & ~MODE_NEGATED;
    Instr *left = gen_read(g, AT_B, false).value, *right = gen_read(g, AT_C, false).value;
    if (!left || !right)
        return false;
    if (relation == REL_IDENTICAL)
        return compare_identical(g, left, right);
    Comparison comparison = comparison_of(relation);
    TypeBits bits = left->type.bits | right->type.bits;
    if (!(bits & ~T_NUMBER))
        use_as_like_numbers(g, compare_numbers, left, right);
    else if (bits == T_BOOL)
        finish_comparison(g, emit_compare(g, comparison, left, right));
    else if (bits == T_STRING)
        compare_strings(g, comparison, left, right);
    else if (relation == REL_EQUAL && type_is(right->type, T_NULL) && !type_maybe(left->type, T_FLOAT))
        compare_with_null(g, left);
    else if (relation == REL_EQUAL && type_is(right->type, T_BOOL) && ir_is_const(right) &&
             !type_maybe(left->type, T_FLOAT | T_OBJECT))
        gen_finish_truth(g, left, gen_seen(g, AT_B),
                         !right->type.payload != !!(gen_insn(g)->mode & MODE_NEGATED));
    else if (!(bits & ~T_SCALAR))
        finish_comparison(g, emit_scalar_comparison(g, comparison, left, right));
    else if (relation == REL_EQUAL && bits == T_OBJECT && as_enum_case(g, left))
        finish_comparison(g, emit_compare(g, CMP_EQ, left, right));
    else
        return false;
    return true;
}

/* Written so that floats without an order give 1. */
static void order_numbers(Gen *g, Instr *left, Instr *right)
{
    Instr *above = emit1(g, IR_NOT, emit_compare(g, CMP_LE, left, right));
    Instr *below = emit_compare(g, CMP_LT, left, right);
    gen_finish(g, owned(emit2(g, IR_SUB_INT, emit_payload(g, above), emit_payload(g, below))));
}

bool gen_spaceship(Gen *g)
{
    Instr *left = gen_read(g, AT_B, false).value, *right = gen_read(g, AT_C, false).value;
    TypeBits bits = left && right ? left->type.bits | right->type.bits : 0;
    if (!bits || bits & ~T_SCALAR)
        return false;
    if (bits & ~T_NUMBER)
        gen_finish(g, owned(emit_helper(g, bits == T_STRING ? HELPER_STRINGS_ORDER : HELPER_SCALARS_ORDER,
                                        type_of(T_INT), ARGS(left, right))));
    else
        use_as_like_numbers(g, order_numbers, left, right);
    return true;
}

bool gen_is_type(Gen *g)
{
    Instr *value = gen_read(g, AT_B, false).value;
    TypeBits bits = type_bits_of_tags(gen_insn(g)->c);
    if (!value || bits & T_RESOURCE)
        return false;
    gen_finish_test(g, emit_is_type(g, value, bits));
    return true;
}

/* The POINTER to a class that varies, which is zero for a name that is not loaded; or NULL. */
static Instr *class_to_test(Gen *g)
{
    Instr *name = gen_insn(g)->mode == CLASS_DYNAMIC ? gen_read(g, AT_B, false).value : NULL;
    if (name && type_is(name->type, T_STRING))
        return emit_helper(g, HELPER_LOADED_CLASS, type_of(T_POINTER), ARGS(name));
    return gen_varying_class(g, gen_insn(g)->mode, AT_B);
}

bool gen_instance_of(Gen *g)
{
    Instr *value = gen_read(g, AT_C, false).value;
    const Class *cls = value ? gen_class_operand(g, gen_insn(g)->mode, AT_B) : NULL;
    if (!cls && value && gen_insn(g)->mode == CLASS_NAMED) {
        /* Nothing is an instance of a class that is not loaded. */
        gen_guard_undefined(g, ((const NameRef *)gen_constant_operand(g, AT_B).pointer)->name);
        gen_finish_test(g, ir_bool(g->unit, false));
        return true;
    }
    Instr *varying = cls || !value ? NULL : class_to_test(g);
    if (!cls && !varying)
        return false;
    TypeFork fork;
    Instr *object = gen_if_type(g, &fork, value, T_OBJECT);
    gen_finish_test(g, cls ? emit_full(g, IR_INSTANCE_OF, type_of(0), EXTRA(Class, cls), ARGS(object))
                           : emit_helper(g, HELPER_IS_A, type_of(T_BOOL), ARGS(object, varying)));
    gen_else(g, &fork);
    gen_finish_test(g, ir_bool(g->unit, false));
    return true;
}

bool gen_jump_if_set(Gen *g)
{
    Held value = gen_read(g, AT_B, true);
    if (!value.value)
        return false;
    Instr *is_set = emit_is_type(g, value.value, T_ANY & ~(T_UNDEF | T_NULL));
    Path next = gen_fork(g, is_set, gen_jump_probability(g));
    if (g->block) {
        value.value = emit_assert_type(g, value.value, type_of(T_VALUE & ~T_NULL));
        gen_finish(g, value);
        gen_goto(g, g->frame->pc + gen_insn(g)->x);
    }
    gen_resume(g, next);
    learn_from(g, is_set, false);
    if (g->block)
        gen_release_operands(g);
    return true;
}

static double case_probability(const Gen *g, int64_t distance)
{
    return MIN((double)gen_site(g)[distance].count / MAX(gen_site(g)->count, 1), 1);
}

/* Goes distances[index - first] instructions on, or `otherwise` far for an index outside them. */
static void jump_by_table(Gen *g, Instr *index, int64_t first, const int32_t *distances, uint32_t count,
                          int32_t otherwise)
{
    Path here = gen_snapshot(g);
    if (!here.block)
        return;
    emit_end(g, ir_instr(g->unit, IR_SWITCH, type_of(0), EXTRA(Switch, first, count), ARGS(index)));
    Block **cases = arena_array(g->arena, Block *, g->frame->decl->code_length - g->frame->pc);
    for (uint32_t i = 0; i <= count; i++) {
        int32_t distance = i < count && distances[i] ? distances[i] : otherwise;
        if (!cases[distance]) {
            double probability = case_probability(g, distance);
            cases[distance] = ir_block(g->unit, (uint64_t)((double)here.block->weight * probability),
                                       here.block->is_cold || probability == 0);
            gen_resume(g, gen_path_like(g, here, cases[distance]));
            gen_goto(g, g->frame->pc + distance);
        }
        vec_push(g->arena, &here.block->targets, cases[distance]);
    }
}

/* A label as a number: an integer, or the byte of a string that has one. False for other strings. */
static bool label_number(const SwitchTable *table, ArrayKey key, int64_t *number)
{
    if (table->type == TYPE_INT)
        *number = key.integer;
    else if (key.string && key.string->length == 1)
        *number = (unsigned char)key.string->data[0];
    else
        return false;
    return true;
}

static bool switch_densely(Gen *g, const SwitchTable *table, Instr *subject)
{
    int64_t least = INT64_MAX, greatest = INT64_MIN, number = 0;
    array_each(entry, table->distances) {
        if (!label_number(table, entry_key(entry), &number))
            return false;
        least = MIN(least, number);
        greatest = MAX(greatest, number);
    }
    uint64_t span = (uint64_t)greatest - (uint64_t)least;
    if (span >= LARGEST_SWITCH_TABLE ||
        (span >= 256 && span > (uint64_t)table->distances->count * DENSE_SWITCH_FACTOR))
        return false;
    int32_t *distances = arena_array(g->arena, int32_t, span + 1);
    array_each(entry, table->distances) {
        label_number(table, entry_key(entry), &number);
        distances[number - least] = (int32_t)entry_value(entry).integer;
    }
    if (table->type == TYPE_STRING) {
        Instr *length = emit_field(g, FIELD_STRING_LENGTH, subject, T_INT);
        Path one_byte = gen_fork(g, emit_compare(g, CMP_NE, length, emit_int(g, 1)), 0.1);
        gen_goto(g, g->frame->pc + gen_insn(g)->x);
        gen_resume(g, one_byte);
        subject = emit2(g, IR_STRING_BYTE, subject, emit_int(g, 0));
    }
    jump_by_table(g, subject, least, distances, (uint32_t)span + 1, gen_insn(g)->x);
    return true;
}

static bool switch_by_comparing(Gen *g, const SwitchTable *table, Instr *subject)
{
    bool has_few = table->distances->count <= MOST_COMPARED_LABELS;
    array_each(entry, table->distances)
        has_few &= (entry_key(entry).string != NULL) == (table->type == TYPE_STRING);
    if (!has_few)
        return false;
    array_each(entry, table->distances) {
        Instr *label = emit_const(g, key_value(entry_key(entry)));
        int64_t distance = entry_value(entry).integer;
        Path next = gen_fork(g, emit_identical_of_one_tag(g, subject, label),
                             MIN(case_probability(g, distance), 0.9));
        gen_goto(g, g->frame->pc + (uint32_t)distance);
        gen_resume(g, next);
    }
    gen_goto(g, g->frame->pc + gen_insn(g)->x);
    return true;
}

static void switch_by_lookup(Gen *g, const SwitchTable *table, Instr *subject)
{
    const Insn *insn = gen_insn(g);
    int32_t longest = insn->x;
    array_each(entry, table->distances)
        longest = MAX(longest, (int32_t)entry_value(entry).integer);
    int32_t *distances = arena_array(g->arena, int32_t, longest + 1);
    array_each(entry, table->distances)
        distances[entry_value(entry).integer] = (int32_t)entry_value(entry).integer;
    Instr *distance =
        emit_helper(g, HELPER_SWITCH_DISTANCE, type_of(T_INT),
                    ARGS(ir_pointer(g->unit, g->frame->decl), ir_pointer(g->unit, insn), subject));
    jump_by_table(g, distance, 0, distances, (uint32_t)longest + 1, insn->x);
}

bool gen_switch(Gen *g)
{
    const SwitchTable *table = &g->frame->decl->switch_tables[gen_insn(g)->c];
    TypeFork fork;
    Instr *subject =
        gen_if_type(g, &fork, gen_read(g, AT_B, true).value, type_bits_of_tags(1U << table->type));
    if (g->block && !switch_by_comparing(g, table, subject) && !switch_densely(g, table, subject))
        switch_by_lookup(g, table, subject);
    gen_else(g, &fork);
    return true;
}
