/* Builtins that expand into HHIR when their arguments have the usual types. */
#include "hhir/gen/gen.h"

#include "vm/array/array.h"
#include "vm/interp/call.h"
#include "vm/interp/variables.h"
#include "vm/value/number.h"

/* Gives the result, which is uncounted or new, or NULL to decline. */
typedef Instr *Expansion(Gen *g, Instr *a, Instr *b);

typedef struct Intrinsic {
    const char *name;
    uint32_t argc;
    TypeBits first, second; /* each argument must have one tag among these */
    Expansion *expand;
} Intrinsic;

static Instr *expand_strlen(Gen *g, Instr *string, Instr *unused)
{
    return emit_field(g, FIELD_STRING_LENGTH, string, T_INT);
}

static Instr *expand_count(Gen *g, Instr *array, Instr *unused)
{
    return emit_field(g, FIELD_ARRAY_COUNT, array, T_INT);
}

static Instr *expand_ord(Gen *g, Instr *string, Instr *unused)
{
    emit_guard(g, emit_compare(g, CMP_EQ, expand_strlen(g, string, NULL), emit_int(g, 1)));
    return emit2(g, IR_STRING_BYTE, string, emit_int(g, 0));
}

static Instr *expand_chr(Gen *g, Instr *byte, Instr *unused)
{
    emit_guard(g, emit_compare(g, CMP_BELOW, byte, emit_int(g, UINT8_MAX + 1)));
    return gen_byte_string(g, byte);
}

static Instr *expand_abs(Gen *g, Instr *number, Instr *unused)
{
    if (type_is(number->type, T_FLOAT))
        return emit1(g, IR_ABS_FLOAT, number);
    Instr *negated = emit2(g, IR_SUB_CHECKED, emit_int(g, 0), number);
    return emit_select(g, emit_compare(g, CMP_LT, number, emit_int(g, 0)), negated, number);
}

static Instr *expand_sqrt(Gen *g, Instr *number, Instr *unused)
{
    return emit1(g, IR_SQRT, number);
}

static Instr *expand_floor(Gen *g, Instr *number, Instr *unused)
{
    return emit1(g, IR_FLOOR, number);
}

static Instr *expand_ceil(Gen *g, Instr *number, Instr *unused)
{
    return emit1(g, IR_CEIL, number);
}

static Instr *convert_unless_it_is(Gen *g, Instr *value, ValueType type)
{
    return type_tag(value->type) == type ? value : gen_convert(g, value, type);
}

static Instr *expand_intval(Gen *g, Instr *value, Instr *unused)
{
    return convert_unless_it_is(g, value, TYPE_INT);
}

static Instr *expand_floatval(Gen *g, Instr *value, Instr *unused)
{
    return convert_unless_it_is(g, value, TYPE_FLOAT);
}

static Instr *expand_is_numeric(Gen *g, Instr *value, Instr *unused)
{
    return ir_bool(g->unit, type_is(value->type, T_NUMBER));
}

static Instr *expand_is_resource(Gen *g, Instr *value, Instr *unused)
{
    return ir_bool(g->unit, false);
}

static Instr *expand_get_class(Gen *g, Instr *object, Instr *unused)
{
    return gen_name_of_class(g, emit_field(g, FIELD_OBJECT_CLASS, object, T_POINTER));
}

static const Intrinsic intrinsics[] = {
    {"strlen", 1, T_STRING, 0, expand_strlen},
    {"count", 1, T_ARRAY, 0, expand_count},
    {"sizeof", 1, T_ARRAY, 0, expand_count},
    {"ord", 1, T_STRING, 0, expand_ord},
    {"chr", 1, T_INT, 0, expand_chr},
    {"abs", 1, T_NUMBER, 0, expand_abs},
    {"sqrt", 1, T_FLOAT, 0, expand_sqrt},
    {"floor", 1, T_FLOAT, 0, expand_floor},
    {"ceil", 1, T_FLOAT, 0, expand_ceil},
    {"intdiv", 2, T_INT, T_INT, gen_int_quotient},
    {"pow", 2, T_NUMBER, T_NUMBER, gen_power},
    {"intval", 1, T_SCALAR, 0, expand_intval},
    {"floatval", 1, T_SCALAR, 0, expand_floatval},
    {"is_numeric", 1, T_VALUE & ~T_STRING, 0, expand_is_numeric},
    {"is_resource", 1, T_VALUE & ~T_RESOURCE, 0, expand_is_resource},
    {"get_class", 1, T_OBJECT, 0, expand_get_class},
};

static const struct {
    const char *name;
    TypeBits bits;
} type_tests[] = {
    {"is_null", T_NULL},     {"is_bool", T_BOOL},
    {"is_int", T_INT},       {"is_float", T_FLOAT},
    {"is_string", T_STRING}, {"is_array", T_ARRAY},
    {"is_object", T_OBJECT}, {"is_scalar", T_SCALAR & ~T_NULL},
};

void gen_finish_intrinsic(Gen *g, Held result)
{
    if (!g->block)
        return;
    slot_set(g, gen_loose(g, LOOSE_RESULT), result);
    gen_finish_call(g);
}

static bool has_tag_among(const Instr *value, TypeBits bits)
{
    return type_has_one_tag(value->type) && type_is(value->type, bits);
}

static bool expand_each_tag(Gen *g, const Intrinsic *intrinsic, Instr *a, Instr *b)
{
    if (intrinsic->first == T_FLOAT && type_is(a->type, T_NUMBER))
        a = gen_as_float(g, a);
    if (b && !has_tag_among(b, intrinsic->second))
        return false;
    if (a->type.bits == T_NUMBER && !(T_NUMBER & ~intrinsic->first)) {
        TypeFork fork;
        Instr *integer = gen_if_integer(g, &fork, a);
        gen_finish_intrinsic(g, owned(intrinsic->expand(g, integer, b)));
        a = gen_else(g, &fork);
    }
    Instr *result = has_tag_among(a, intrinsic->first) ? intrinsic->expand(g, a, b) : NULL;
    if (result)
        gen_finish_intrinsic(g, owned(result));
    return result;
}

static bool expand_by_table(Gen *g, Span name, uint32_t argc)
{
    for (size_t i = 0; argc == 1 && i < COUNT_OF(type_tests); i++) {
        if (span_equal(name, span_of(type_tests[i].name))) {
            gen_finish_intrinsic(g, owned(emit_is_type(g, gen_argument(g, 0), type_tests[i].bits)));
            return true;
        }
    }
    for (const Intrinsic *each = intrinsics; each < intrinsics + COUNT_OF(intrinsics); each++) {
        if (each->argc == argc && span_equal(name, span_of(each->name))) {
            Instr *a = gen_argument(g, 0);
            return expand_each_tag(g, each, a, argc > 1 ? gen_argument(g, 1) : NULL);
        }
    }
    return false;
}

/* Floats without an order are left to the builtin. */
static Instr *choose(Gen *g, Comparison next_wins, Instr *best, Instr *next)
{
    Instr *numbers[] = {next, best}, *integers[2], *reals[2];
    for (unsigned i = 0; i < 2; i++) {
        integers[i] = emit_payload(g, numbers[i]);
        reals[i] = gen_as_float(g, numbers[i]);
        if (type_maybe(numbers[i]->type, T_FLOAT))
            emit_guard(g, emit_compare(g, CMP_EQ, reals[i], reals[i]));
    }
    Instr *are_integers =
        emit_select(g, emit_is_type(g, next, T_INT), emit_is_type(g, best, T_INT), ir_bool(g->unit, false));
    Instr *wins = emit_select(g, are_integers, emit_compare(g, next_wins, integers[0], integers[1]),
                              emit_compare(g, next_wins, reals[0], reals[1]));
    return emit_select(g, wins, next, best);
}

/* Of equal numbers each gives the first, but for min of two in a call by name. */
static bool expand_extreme(Gen *g, bool is_min, uint32_t argc)
{
    for (uint32_t i = 0; i < argc; i++) {
        if (!type_is(gen_argument(g, i)->type, T_NUMBER))
            return false;
    }
    Instr *best = gen_argument(g, 0);
    bool gives_last = argc == 2 && call_spelling_at(g->frame->func, gen_insn(g)) != CALLED_OTHERWISE;
    for (uint32_t i = 1; i < argc; i++)
        best = choose(g, !is_min ? CMP_GT : gives_last ? CMP_LE : CMP_LT, best, gen_argument(g, i));
    gen_finish_intrinsic(g, owned(best));
    return true;
}

/* These two deal with the common case, and leave the path of the others to the builtin. */

static bool expand_substr(Gen *g)
{
    Instr *string = gen_argument(g, 0), *offset = gen_argument(g, 1), *length = gen_argument(g, 2);
    if (!type_is(string->type, T_STRING) || !type_is(offset->type, T_INT) || !ir_is_const(length) ||
        !type_is(length->type, T_INT) || length->type.payload != 1)
        return false;
    Path outside = gen_fork(g, emit_compare(g, CMP_BELOW, offset, expand_strlen(g, string, NULL)), 0.95);
    gen_finish_intrinsic(g, owned(gen_byte_string(g, emit2(g, IR_STRING_BYTE, string, offset))));
    gen_resume(g, outside);
    return !g->block;
}

static bool expand_assert(Gen *g, uint32_t argc)
{
    Instr *holds = gen_argument(g, 0);
    if (!type_is(holds->type, T_BOOL) || (argc > 1 && !type_is(gen_argument(g, 1)->type, T_STRING)))
        return false;
    Path fails = gen_fork(g, holds, 1);
    gen_finish_intrinsic(g, owned(ir_bool(g->unit, true)));
    gen_resume(g, fails);
    return !g->block;
}

/* Each with its ASCII characters, as pairs of the first and the last. */
static const struct {
    const char *name, *ranges;
} character_classes[] = {
    {"ctype_digit", "09"}, {"ctype_alpha", "AZaz"},   {"ctype_alnum", "09AZaz"},  {"ctype_upper", "AZ"},
    {"ctype_lower", "az"}, {"ctype_space", "\t\r  "}, {"ctype_xdigit", "09AFaf"}, {"ctype_punct", "!/:@[`{~"},
};

static Instr *emit_in_ranges(Gen *g, Instr *ascii, const char *ranges)
{
    uint64_t halves[2] = {0};
    for (; *ranges; ranges += 2) {
        for (unsigned member = (unsigned)ranges[0]; member <= (unsigned)ranges[1]; member++)
            halves[member / 64] |= (uint64_t)1 << member % 64;
    }
    Instr *half = emit_select(g, emit_compare(g, CMP_LT, ascii, emit_int(g, 64)),
                              emit_int(g, (int64_t)halves[0]), emit_int(g, (int64_t)halves[1]));
    Instr *shifted = emit2(g, IR_SHR_INT, half, emit2(g, IR_AND_INT, ascii, emit_int(g, 63)));
    return emit_compare(g, CMP_NE, emit2(g, IR_AND_INT, shifted, emit_int(g, 1)), emit_int(g, 0));
}

/* Scanners ask about one character at a time, and no locale changes the answer for ASCII. */
static bool expand_character_class(Gen *g, const char *ranges)
{
    Instr *string = gen_argument(g, 0);
    if (!type_is(string->type, T_STRING))
        return false;
    Instr *byte = emit2(g, IR_STRING_BYTE, string, emit_int(g, 0));
    Instr *excess = emit2(g, IR_OR_INT, emit2(g, IR_XOR_INT, expand_strlen(g, string, NULL), emit_int(g, 1)),
                          emit2(g, IR_AND_INT, byte, emit_int(g, 0x80)));
    Path other = gen_fork(g, emit_compare(g, CMP_EQ, excess, emit_int(g, 0)), 0.9);
    gen_finish_intrinsic(g, owned(emit_in_ranges(g, byte, ranges)));
    gen_resume(g, other);
    return !g->block;
}

static bool may_read_arguments(Gen *g)
{
    return (gen_insn(g) - 1)->opcode == OP_INIT_FUNCTION &&
           !(g->frame->decl->flags & (FUNC_TOP_LEVEL | FUNC_THUNK));
}

/* SLOT_ARGUMENTS holds the count, or else the arguments beyond the parameters; without named ones, in a list.
 */
static bool expand_func_num_args(Gen *g)
{
    if (!may_read_arguments(g))
        return false;
    Instr *passed = slot_value(g, gen_slot(g, SLOT_ARGUMENTS));
    Path has_extra = gen_fork(g, emit_is_type(g, passed, T_INT), 0.5);
    if (g->block)
        gen_finish_intrinsic(g, owned(emit_assert_type(g, passed, type_of(T_INT))));
    gen_resume(g, has_extra);
    if (!g->block)
        return true;
    Instr *extra = emit_check_type(g, passed, type_of(T_PACKED));
    if (g->block)
        gen_finish_intrinsic(g, owned(emit2(g, IR_ADD_INT, expand_count(g, extra, NULL),
                                            emit_int(g, g->frame->decl->param_count))));
    return true;
}

enum { MOST_GATHERED_LOCALS = 8 };

/* Guards that it is set. */
static Held read_local(Gen *g, Slot local)
{
    GenSlot slot = gen_slot(g, local);
    Place home = slot_home(g, slot);
    Held held = slot_is_exposed(g, slot)
                    ? gen_place_in_memory(g, home.base, home.memory, type_of(T_VARIABLE)).current
                    : slot_borrow(g, slot);
    if (type_maybe(held.value->type, T_REF))
        held = borrowed(emit_full(g, IR_UNBOX, type_of(T_VALUE | T_UNDEF), NO_EXTRA, ARGS(held.value)),
                        LENDER_HEAP);
    held.value = emit_check_type(g, held.value, type_of(T_VALUE));
    return held;
}

/* Finishes with a list of these variables' values or, given a shape, a record. */
static void finish_with_locals(Gen *g, const Slot *locals, uint32_t count, const Shape *shape)
{
    Held values[MOST_GATHERED_LOCALS];
    for (uint32_t i = 0; i < count && g->block; i++)
        values[i] = read_local(g, locals[i]);
    if (!g->block)
        return;
    Instr *array = count ? emit_full(g, IR_ALLOC_ARRAY, shape ? type_of_record(shape) : type_of(T_PACKED),
                                     EXTRA(Array, count, shape), NO_ARGS)
                         : emit_const(g, value_array(array_empty()));
    for (uint32_t i = 0; i < count; i++) {
        slot_set(g, gen_loose(g, LOOSE_VALUE), values[i]);
        emit_store(g, array, memory_at(ALIAS_ELEMENT, offsetof(VectorArray, values) + i * sizeof(Value)),
                   slot_give_to_heap(g, gen_loose(g, LOOSE_VALUE)));
    }
    gen_finish_intrinsic(g, owned(array));
}

/* Of the innermost frame; zero unless the argument is a constant that names one. */
static Slot local_named_by(Gen *g, const Instr *name)
{
    const FuncDecl *decl = g->frame->decl;
    for (Slot slot = SLOT_FIRST_LOCAL;
         ir_is_const(name) && type_is(name->type, T_STRING) && slot < decl->first_temp; slot++) {
        if (decl->slot_names[slot] && string_equal(decl->slot_names[slot], type_value(name->type).string))
            return slot;
    }
    return 0;
}

static bool expand_compact(Gen *g, uint32_t argc)
{
    Slot locals[MOST_GATHERED_LOCALS];
    String *names[MOST_GATHERED_LOCALS];
    if (argc > MOST_GATHERED_LOCALS || !name_called_at(g->frame->func, gen_insn(g)))
        return false;
    for (uint32_t i = 0; i < argc; i++) {
        locals[i] = local_named_by(g, slot_value(g, gen_operand_slot(g, AT_B) + 2 + (GenSlot)i));
        if (!locals[i])
            return false;
        names[i] = g->frame->decl->slot_names[locals[i]];
    }
    const Shape *shape = shape_for_keys(names, argc);
    if (shape)
        finish_with_locals(g, locals, argc, shape);
    return shape;
}

/* A list for each count that the function takes. Arguments beyond those are left to the call. */
static bool expand_declared_arguments(Gen *g)
{
    const FuncDecl *decl = g->frame->decl;
    Slot locals[MOST_GATHERED_LOCALS];
    if (decl->param_count > MOST_GATHERED_LOCALS)
        return false;
    for (uint32_t i = 0; i < decl->param_count; i++)
        locals[i] = SLOT_FIRST_LOCAL + i;
    Instr *passed = slot_value(g, gen_slot(g, SLOT_ARGUMENTS));
    Path has_extra = gen_fork(g, emit_is_type(g, passed, T_INT), 0.8);
    for (uint32_t count = decl->required_count; count < decl->param_count && g->block; count++) {
        Instr *number = emit_assert_type(g, passed, type_of(T_INT));
        Path more = gen_fork(g, emit_compare(g, CMP_EQ, number, emit_int(g, count)), 0.5);
        finish_with_locals(g, locals, count, NULL);
        gen_resume(g, more);
    }
    finish_with_locals(g, locals, decl->param_count, NULL);
    gen_resume(g, has_extra);
    return !g->block;
}

/* In a function without parameters, the list in SLOT_ARGUMENTS is the answer. */
static bool expand_func_get_args(Gen *g)
{
    if (!may_read_arguments(g) || g->frame->decl->flags & FUNC_VARIADIC)
        return false;
    if (g->frame->decl->param_count)
        return expand_declared_arguments(g);
    GenSlot slot = gen_slot(g, SLOT_ARGUMENTS);
    Instr *passed = slot_value(g, slot);
    Path has_extra = gen_fork(g, emit_is_type(g, passed, T_INT), 0.2);
    if (g->block)
        gen_finish_intrinsic(g, owned(emit_const(g, value_array(array_empty()))));
    gen_resume(g, has_extra);
    Instr *extra = g->block ? emit_check_type(g, passed, type_of(T_PACKED)) : NULL;
    if (g->block)
        gen_finish_intrinsic(g, borrowed(extra, slot));
    return true;
}

enum { MOST_COMPARED_ELEMENTS = 8 };

/* Whether looking for a string or an integer in the array comes down to a few tests of identity. */
static bool is_short_list_of_like(const Instr *array, const Instr *needle, bool is_strict)
{
    if (!ir_is_const(array) || !type_is(array->type, T_ARRAY) || !has_tag_among(needle, T_STRING | T_INT))
        return false;
    bool fits = type_value(array->type).array->count <= MOST_COMPARED_ELEMENTS;
    array_each(entry, type_value(array->type).array) {
        Value element = entry_value(entry);
        fits &= element.type == type_tag(needle->type) &&
                (is_strict || element.type == TYPE_INT ||
                 numeric_value(string_span(element.string)).type == TYPE_UNDEF);
    }
    return fits;
}

static bool expand_in_array(Gen *g, uint32_t argc)
{
    Instr *needle = gen_argument(g, 0), *array = gen_argument(g, 1);
    Instr *strict = argc > 2 ? gen_argument(g, 2) : ir_bool(g->unit, false);
    if (!ir_is_const(strict) || !type_is(strict->type, T_BOOL) ||
        !is_short_list_of_like(array, needle, strict->type.payload))
        return false;
    array_each(entry, type_value(array->type).array) {
        Instr *element = emit_const(g, entry_value(entry));
        Path other = gen_fork(g,
                              type_is(needle->type, T_INT) ? emit_compare(g, CMP_EQ, needle, element)
                                                           : emit2(g, IR_SAME_STRING, needle, element),
                              0.15);
        gen_finish_intrinsic(g, owned(ir_bool(g->unit, true)));
        gen_resume(g, other);
    }
    gen_finish_intrinsic(g, owned(ir_bool(g->unit, false)));
    return true;
}

/* The packed or based list behind a reference argument, guarded; false if the site saw anything else. */
static bool list_behind_ref(Gen *g, Place *list)
{
    const ValueProfile *seen = gen_seen(g, AT_B);
    *list = (Place){.current = owned(gen_argument(g, 0))};
    if (!type_is(type_of(seen->bits), T_NUMBERED) || !type_is(list->current.value->type, T_REF) ||
        !gen_enter_ref(g, list, seen, TO_CHANGE_ARRAY))
        return false;
    list->current.value = emit_check_type(g, list->current.value, type_of(seen->bits));
    return true;
}

static bool expand_array_push(Gen *g)
{
    Place list;
    if (!list_behind_ref(g, &list))
        return false;
    Instr *count = emit2(g, IR_ADD_INT, expand_count(g, list.current.value, NULL), emit_int(g, 1));
    Place element = gen_extend(g, list, NULL);
    emit_store(g, element.base, element.memory, slot_give_to_heap(g, gen_operand_slot(g, AT_B) + 3));
    gen_finish_intrinsic(g, owned(count));
    return true;
}

static bool expand_array_pop(Gen *g)
{
    Place list;
    if (!list_behind_ref(g, &list))
        return false;
    Instr *count = expand_count(g, list.current.value, NULL);
    Path not_empty = gen_fork(g, emit_compare(g, CMP_EQ, count, emit_int(g, 0)), 0.01);
    gen_finish_intrinsic(g, owned(emit_const(g, value_null())));
    gen_resume(g, not_empty);
    Place last = gen_vector_element(g, list.current, emit2(g, IR_SUB_INT, count, emit_int(g, 1)));
    emit_guard(g, emit_is_type(g, last.current.value, T_VALUE));
    gen_prepare_change(g, &list);
    gen_finish_intrinsic(g,
                         owned(emit_helper(g, HELPER_POP, type_of(T_VALUE), ARGS(gen_address_of(g, list)))));
    return true;
}

bool gen_intrinsic(Gen *g, const Func *builtin)
{
    uint32_t argc = gen_insn(g)->c;
    if (builtin->scope || gen_site(g)->thrown)
        return false;
    if (argc >= 2 && (string_is(builtin->name, "min") || string_is(builtin->name, "max")))
        return expand_extreme(g, string_is(builtin->name, "min"), argc);
    if (argc == 3 && string_is(builtin->name, "substr"))
        return expand_substr(g);
    if ((argc == 1 || argc == 2) && string_is(builtin->name, "assert"))
        return expand_assert(g, argc);
    if (argc == 0 && string_is(builtin->name, "func_num_args"))
        return expand_func_num_args(g);
    if (argc == 0 && string_is(builtin->name, "func_get_args"))
        return expand_func_get_args(g);
    if (argc >= 1 && string_is(builtin->name, "compact"))
        return expand_compact(g, argc);
    if (argc == 2 && string_is(builtin->name, "clone"))
        return gen_clone_with(g);
    if (argc == 2 && string_is(builtin->name, "array_push"))
        return expand_array_push(g);
    if (argc == 1 && string_is(builtin->name, "array_pop"))
        return expand_array_pop(g);
    if ((argc == 2 || argc == 3) && string_is(builtin->name, "in_array"))
        return expand_in_array(g, argc);
    if (argc == 2 && string_is(builtin->name, "array_key_exists")) {
        Instr *key = gen_argument(g, 0), *array = gen_argument(g, 1);
        bool is_usual = type_is(key->type, T_INT | T_STRING) && type_is(array->type, T_ARRAY);
        if (is_usual)
            gen_finish_key_exists(g, array, key);
        return is_usual;
    }
    for (size_t i = 0; argc == 1 && i < COUNT_OF(character_classes); i++) {
        if (span_equal(string_span(builtin->name), span_of(character_classes[i].name)))
            return expand_character_class(g, character_classes[i].ranges);
    }
    return expand_by_table(g, string_span(builtin->name), argc);
}
