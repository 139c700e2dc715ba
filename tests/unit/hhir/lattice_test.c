/* The lattice, held against a model in which a type is the set of sample values that it admits. */
#include "tests/unit/data/support.h"
#include "tests/unit/hhir/support.h"
#include "vm/array/shape.h"

TestSuite(lattice, .init = declare_test_program);

enum { ROUNDS = 20000, MOST_SAMPLES = 64 };

/* Each sample is the narrowest type of one value. */
typedef struct Model {
    Type samples[MOST_SAMPLES];
    uint32_t count;
    const Class *classes[5];
    const Shape *shapes[2];
    Dice dice;
} Model;

static Model new_model(void)
{
    static const char *const plain[] = {"Undef",        "Null",         "Bool=0",  "Bool=1",        "Int=0",
                                        "Int=1",        "Int=7",        "Float=0", "Float=1.5",     "String",
                                        "String=\"a\"", "String=\"b\"", "Packed",  "Shared|Packed", "Hash",
                                        "Shared|Hash",  "Resource",     "Ref"};
    static const char *const classes[] = {"Base", "Left", "Right", "Other", "Marked"};
    Model model = {.dice = {1}};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        model.samples[model.count++] = type_from(plain[i]);
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        model.classes[i] = find_class(span_of(classes[i]));
        if (!(model.classes[i]->flags & CLASS_INTERFACE))
            model.samples[model.count++] = type_of_class(model.classes[i], true);
    }
    for (size_t i = 0; i < COUNT_OF(model.shapes); i++) {
        String *key = string_intern(span_of(i ? "y" : "x"));
        Type record = type_of_record(model.shapes[i] = shape_for_keys(&key, 1));
        model.samples[model.count++] = record;
        record.is_uncounted = true;
        model.samples[model.count++] = record;
    }
    return model;
}

static bool admits(Type type, Type sample)
{
    if (!(type.bits & sample.bits))
        return false;
    if (type.is_constant)
        return sample.is_constant && sample.payload == type.payload;
    if (sample.bits & (T_STRING | T_ARRAY) && type.is_uncounted && !sample.is_uncounted)
        return false;
    if (sample.bits == T_OBJECT && type.cls)
        return type.is_exact ? type.cls == sample.cls
                             : class_is_a(low_address(sample.cls), low_address(type.cls));
    return sample.bits != T_RECORD || !type.shape || type.shape == sample.shape;
}

static uint64_t set_of(const Model *model, Type type)
{
    uint64_t set = 0;
    for (uint32_t i = 0; i < model->count; i++)
        set |= (uint64_t)admits(type, model->samples[i]) << i;
    return set;
}

static Type random_type(Model *model)
{
    Dice *dice = &model->dice;
    if (roll(dice, 4) == 0)
        return model->samples[roll(dice, model->count)];
    Type type = type_of(0);
    if (roll(dice, 2)) {
        const Class *cls = model->classes[roll(dice, COUNT_OF(model->classes))];
        type = type_of_class(cls, !(cls->flags & CLASS_INTERFACE) && roll(dice, 2));
    }
    for (uint32_t members = 1 + roll(dice, 4); members; members--)
        type.bits |= model->samples[roll(dice, model->count)].bits;
    type.is_uncounted = roll(dice, 4) == 0;
    type.shape = roll(dice, 2) ? low_pointer(model->shapes[roll(dice, 2)]) : 0;
    return type_restrict(type, T_ANY);
}

typedef bool Law(const Model *model, Type a, Type b, Type c);

static void expect_law(Law *holds)
{
    Model model = new_model();
    for (int round = 0; round < ROUNDS; round++) {
        Type a = random_type(&model), b = random_type(&model), c = random_type(&model);
        if (!holds(&model, a, b, c))
            cr_assert_fail("it fails for %s, %s and %s", type_text(a), type_text(b), type_text(c));
    }
}

#define LAW(name, condition) \
    static bool name(const Model *model, Type a, Type b, Type c) \
    { \
        return condition; \
    } \
    Test(lattice, name) \
    { \
        expect_law(name); \
    }

LAW(subtyping_is_reflexive, type_is_subtype(a, a))
LAW(subtyping_is_antisymmetric, !type_is_subtype(a, b) || !type_is_subtype(b, a) || type_equal(a, b))
LAW(subtyping_is_transitive, !type_is_subtype(a, b) || !type_is_subtype(b, c) || type_is_subtype(a, c))
LAW(nothing_and_any_are_the_bounds, type_is_subtype(type_of(0), a) && type_is_subtype(a, type_of(T_ANY)))
LAW(a_subtype_has_no_other_values, !type_is_subtype(a, b) || !(set_of(model, a) & ~set_of(model, b)))
LAW(disjoint_types_share_no_value, !type_is_disjoint(a, b) || !(set_of(model, a) & set_of(model, b)))
LAW(disjointness_is_symmetric, type_is_disjoint(a, b) == type_is_disjoint(b, a))
LAW(union_is_idempotent, type_equal(type_union(a, a), a))
LAW(union_commutes, type_equal(type_union(a, b), type_union(b, a)))
LAW(union_is_above_both, type_is_subtype(a, type_union(a, b)) && type_is_subtype(b, type_union(a, b)))
LAW(union_loses_no_value, !((set_of(model, a) | set_of(model, b)) & ~set_of(model, type_union(a, b))))
LAW(intersection_is_idempotent, type_equal(type_intersect(a, a), a))
LAW(intersection_loses_no_value,
    !(set_of(model, a) & set_of(model, b) & ~set_of(model, type_intersect(a, b))))
LAW(intersection_stays_within_the_second, !(set_of(model, type_intersect(a, b)) & ~set_of(model, b)))
LAW(intersection_absorbs_a_union, set_of(model, type_intersect(a, type_union(a, b))) == set_of(model, a))
LAW(widening_loses_no_value, type_is_subtype(a, type_widen(a)))

Test(lattice, a_union_keeps_what_both_have_in_common)
{
    static const char *const cases[][3] = {
        {"Int=1", "Int=2", "Int"},
        {"Int=1", "Null", "Null|Int"},
        {"Object=Left", "Object=Right", "Object<=Base"},
        {"Object=Left", "Null", "Null|Object=Left"},
        {"Object=Right", "Object=Other", "Object"},
        {"String=\"a\"", "String=\"b\"", "Shared|String"},
        {"Packed|Hash", "Based|Record", "Array"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(type_text(type_union(type_from(cases[i][0]), type_from(cases[i][1]))), cases[i][2]);
}

Test(lattice, only_a_subclass_could_join_a_class_and_an_interface)
{
    cr_expect_not(type_is_disjoint(type_from("Object<=Right"), type_from("Object<=Marked")));
    cr_expect(type_is_disjoint(type_from("Object=Right"), type_from("Object<=Marked")));
    cr_expect(type_is_disjoint(type_from("Object<=Right"), type_from("Object<=Left")));
}

static bool reads_back(Type type)
{
    type.shape = 0; /* a shape shows as an address */
    return type_equal(type_from(type_text(type)), type);
}

LAW(text_reads_back, reads_back(a) && reads_back(type_union(a, type_of(T_SCALAR | T_ARRAY | T_RESOURCE))))

Test(lattice, bad_text_is_refused)
{
    static const char *const texts[] = {"",      "Integer", "Int|",        "Object=Missing", "Packed=0x10",
                                        "Int=x", "Int=",    "Float=1.5.1", "String=a",       "Value=1"};
    Type type;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        cr_expect_not(type_parse(span_of(texts[i]), &test_names, &type), "%s", texts[i]);
}
