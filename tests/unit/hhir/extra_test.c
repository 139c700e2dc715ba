/* Hash, equality, clone, show and parse, for each field of each type of extra data. */
#include "tests/unit/hhir/support.h"
#include "vm/array/shape.h"

TestSuite(extra, .init = declare_test_program);

/* Two different values of each kind of field. Only the first need read back: the second may be an address. */
static MemberCache a_cache;
static InlineFrameData a_frame;

static const Shape *a_shape(void)
{
    String *key = string_intern(span_of("x"));
    return shape_for_keys(&key, 1);
}

#define SAMPLE_Number(second) ((second) ? INT64_MAX : -3)
#define SAMPLE_Bytes(second) ((ByteOffset){(second) ? 32 : -16})
#define SAMPLE_Cell(second) ((CellOffset){(second) ? 64 : 48})
#define SAMPLE_Pc(second) ((BytecodeOffset){(second) ? 0 : 9})
#define SAMPLE_Home(second) ((HomeIndex){(second) ? 0 : 5})
#define SAMPLE_Alias(second) ((second) ? ALIAS_FIXED : ALIAS_PROPERTY)
#define SAMPLE_Field(second) ((second) ? FIELD_LAYOUT : FIELD_ARRAY_COUNT)
#define SAMPLE_Helper(second) ((second) ? HELPER_FIND_INT : HELPER_CONCAT)
#define SAMPLE_Comparison(second) ((second) ? CMP_EQ : CMP_NOT_BELOW)
#define SAMPLE_Types(second) ((second) ? T_ARRAY : T_NULL | T_INT)
#define SAMPLE_Class(second) find_class(span_of((second) ? "Left" : "Base"))
#define SAMPLE_Func(second) find_func(span_of((second) ? "f" : "Base::m"))
#define SAMPLE_Shape(second) ((second) ? a_shape() : NULL)
#define SAMPLE_Cache(second) ((second) ? &a_cache : NULL)
#define SAMPLE_Caller(second) ((second) ? (a_frame.func = SAMPLE_Func(true), &a_frame) : NULL)

static const char *shown(Arena *arena, Extra extra)
{
    Text text = {0};
    extra_show(extra, &text);
    const char *copy = arena_copy_span(arena, text_span(&text)).data;
    text_free(&text);
    return copy;
}

static void expect_alike(Extra a, Extra b)
{
    cr_expect(extra_equal(a, b) && extra_equal(b, a));
    cr_expect_eq(extra_hash(a), extra_hash(b));
}

static void expect_copies_alike(Extra extra)
{
    Arena arena = {0};
    Extra clone = extra_clone(&arena, extra), parsed;
    cr_expect_neq(clone.data, extra.data);
    expect_alike(clone, extra);
    const char *text = shown(&arena, extra);
    cr_assert(extra_parse(&arena, extra.kind, span_of(text), &test_names, &parsed), "cannot read %s", text);
    expect_alike(parsed, extra);
    arena_free(&arena);
}

static void expect_different(Extra a, Extra b)
{
    Arena arena = {0};
    cr_expect_not(extra_equal(a, b));
    cr_expect_neq(extra_hash(a), extra_hash(b));
    cr_expect_str_neq(shown(&arena, a), shown(&arena, b));
    arena_free(&arena);
}

#define SET_FIELD(data, Kind, name) (data).name = SAMPLE_##Kind(false);
#define VARY_FIELD(Name, Kind, name) \
    other = data; \
    other.name = SAMPLE_##Kind(true); \
    expect_different((Extra){EXTRA_##Name, &data}, (Extra){EXTRA_##Name, &other});

/* The two structs differ in their padding, which must not count. */
#define TEST_TYPE(Name, FIELDS) \
    Test(extra, Name) \
    { \
        Name##Data data, other; \
        memset(&data, 0x00, sizeof(data)); \
        memset(&other, 0xFF, sizeof(other)); \
        FIELDS(SET_FIELD, data) \
        FIELDS(SET_FIELD, other) \
        expect_alike((Extra){EXTRA_##Name, &data}, (Extra){EXTRA_##Name, &other}); \
        expect_copies_alike((Extra){EXTRA_##Name, &data}); \
        FIELDS(VARY_FIELD, Name) \
    }
EXTRA_TYPES(TEST_TYPE)

Test(extra, types_with_the_same_fields_differ)
{
    cr_expect_not(extra_equal(EXTRA(Builtin, NULL), EXTRA(Owner, NULL)));
    cr_expect_not(extra_equal(EXTRA(Argument, 0), NO_EXTRA));
    expect_alike(NO_EXTRA, NO_EXTRA);
}

Test(extra, fields_show_by_name)
{
    Arena arena = {0};
    cr_expect_str_eq(shown(&arena, EXTRA(Memory, ALIAS_PROPERTY, {16})), "property,16");
    cr_expect_str_eq(shown(&arena, EXTRA(Exec, find_func(span_of("Base::m")), {4})), "Base::m,4");
    cr_expect_str_eq(shown(&arena, EXTRA(Test, T_NULL | T_ARRAY)), "Null|Array");
    arena_free(&arena);
}

Test(extra, bad_text_is_refused)
{
    static const struct {
        ExtraKind kind;
        const char *text;
    } cases[] = {{EXTRA_Memory, "property"},   {EXTRA_Memory, "property,16,1"},
                 {EXTRA_Memory, "nowhere,16"}, {EXTRA_Argument, "1x"},
                 {EXTRA_Argument, ""},         {EXTRA_Class, "Missing"},
                 {EXTRA_Test, "Integer"},      {EXTRA_No, "1"}};
    Arena arena = {0};
    Extra extra;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_not(extra_parse(&arena, cases[i].kind, span_of(cases[i].text), &test_names, &extra), "%s",
                      cases[i].text);
    arena_free(&arena);
}
