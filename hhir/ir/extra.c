/* Hash, equality, clone, show and parse for every type of extra data, driven by its list of fields. */
#include "hhir/ir/extra.h"

#include "vm/bytecode/print.h"

#include <inttypes.h>
#include <stdlib.h>

typedef enum FieldKind {
#define X(Kind, CType) KIND_OF_##Kind,
    EXTRA_FIELD_KINDS(X)
#undef X
} FieldKind;

typedef struct ExtraField {
    FieldKind kind;
    uint8_t offset, size; /* a size of zero ends the list */
} ExtraField;

enum { MOST_FIELDS = 4 };

typedef struct ExtraLayout {
    size_t size;
    ExtraField fields[MOST_FIELDS + 1];
} ExtraLayout;

static const ExtraLayout layouts[] = {{0},
#define DESCRIBE_FIELD(T, Kind, name) {KIND_OF_##Kind, offsetof(T, name), sizeof(Extra##Kind##Field)},
#define DESCRIBE_TYPE(Name, FIELDS) {sizeof(Name##Data), {FIELDS(DESCRIBE_FIELD, Name##Data)}},
                                      EXTRA_TYPES(DESCRIBE_TYPE)
#undef DESCRIBE_TYPE
#undef DESCRIBE_FIELD
};

static const char *const alias_names[] = {
#define X(NAME, text) text,
    ALIAS_KINDS(X)
#undef X
};

static const char *const comparison_names[] = {"eq", "ne", "lt", "ge", "le", "gt", "below", "not_below"};

typedef union FieldValue {
    uint64_t bits;
    int32_t small;
    const void *pointer;
} FieldValue;

static FieldValue read_field(Extra extra, const ExtraField *field)
{
    FieldValue value = {0};
    memcpy(&value, (const char *)extra.data + field->offset, field->size);
    return value;
}

uint64_t extra_hash(Extra extra)
{
    uint64_t hash = extra.kind;
    for (const ExtraField *field = layouts[extra.kind].fields; field->size; field++)
        hash = hash_combine(hash, read_field(extra, field).bits);
    return hash;
}

bool extra_equal(Extra a, Extra b)
{
    bool is_equal = a.kind == b.kind;
    for (const ExtraField *field = layouts[a.kind].fields; is_equal && field->size; field++)
        is_equal = read_field(a, field).bits == read_field(b, field).bits;
    return is_equal;
}

void extra_visit_classes_and_funcs(Extra extra, void (*visit)(uint64_t address, void *data), void *data)
{
    for (const ExtraField *field = layouts[extra.kind].fields; field->size; field++) {
        if (field->kind == KIND_OF_Class || field->kind == KIND_OF_Func)
            visit(read_field(extra, field).bits, data);
    }
}

Extra extra_clone(Arena *arena, Extra extra)
{
    return extra.kind == EXTRA_No
               ? extra
               : (Extra){extra.kind, arena_copy(arena, extra.data, layouts[extra.kind].size)};
}

/* For a kind of field that is an enumeration: the name of a member, or NULL past the last. */
static const char *member_name(FieldKind kind, uint64_t index)
{
    switch (kind) {
    case KIND_OF_Alias: return index < COUNT_OF(alias_names) ? alias_names[index] : NULL;
    case KIND_OF_Field: return index < FIELD_COUNT ? field_info[index].name : NULL;
    case KIND_OF_Helper: return index < HELPER_COUNT ? helper_info[index].name : NULL;
    case KIND_OF_Comparison: return index < COUNT_OF(comparison_names) ? comparison_names[index] : NULL;
    default: return NULL;
    }
}

static bool is_number(FieldKind kind)
{
    return kind == KIND_OF_Number || kind == KIND_OF_Bytes || kind == KIND_OF_Cell || kind == KIND_OF_Pc ||
           kind == KIND_OF_Home;
}

static void show_field(FieldKind kind, FieldValue value, Text *out)
{
    if (member_name(kind, value.bits))
        text_printf(out, "%s", member_name(kind, value.bits));
    else if (is_number(kind))
        text_printf(out, "%" PRId64, kind == KIND_OF_Number ? (int64_t)value.bits : value.small);
    else if (kind == KIND_OF_Types)
        type_show(type_of((TypeBits)value.bits), out);
    else if (!value.pointer)
        text_printf(out, "none");
    else if (kind == KIND_OF_Class)
        text_printf(out, "%s", ((const Class *)value.pointer)->name->data);
    else if (kind == KIND_OF_Func || kind == KIND_OF_Caller)
        func_show(kind == KIND_OF_Func ? value.pointer : ((const InlineFrameData *)value.pointer)->func, out);
    else
        text_printf(out, "%p", value.pointer);
}

void extra_show(Extra extra, Text *out)
{
    const ExtraField *fields = layouts[extra.kind].fields;
    for (const ExtraField *field = fields; field->size; field++) {
        if (field != fields)
            text_append_char(out, ',');
        show_field(field->kind, read_field(extra, field), out);
    }
}

static bool parse_field(FieldKind kind, const char *text, const TypeNames *names, FieldValue *value)
{
    char *end = NULL;
    Type type;
    for (value->bits = 0; member_name(kind, value->bits); value->bits++) {
        if (strcmp(text, member_name(kind, value->bits)) == 0)
            return true;
    }
    if (is_number(kind)) {
        value->bits = (uint64_t)strtoll(text, &end, 10);
        return end != text && !*end;
    }
    if (kind == KIND_OF_Types) {
        value->bits = type_parse(span_of(text), names, &type) ? type.bits : 0;
        return value->bits;
    }
    if (value->bits || strcmp(text, "none") == 0)
        return !value->bits;
    if (kind == KIND_OF_Class && names && names->find_class)
        value->pointer = names->find_class(span_of(text));
    if (kind == KIND_OF_Func && names && names->find_func)
        value->pointer = names->find_func(span_of(text));
    return value->pointer;
}

bool extra_parse(Arena *arena, ExtraKind kind, Span text, const TypeNames *names, Extra *extra)
{
    char *data = arena_alloc(arena, layouts[kind].size), *rest = (char *)arena_copy_span(arena, text).data;
    for (const ExtraField *field = layouts[kind].fields; field->size; field++) {
        const char *part = strsep(&rest, ",");
        FieldValue value;
        if (!part || !parse_field(field->kind, part, names, &value))
            return false;
        memcpy(data + field->offset, &value, field->size);
    }
    *extra = kind == EXTRA_No ? NO_EXTRA : (Extra){kind, data};
    return !rest || (kind == EXTRA_No && !*rest);
}
