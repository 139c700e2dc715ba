/* The two arrays of xml_parse_into_struct. */
#include "ext/xml/parser.h"

enum { DEEPEST_LEVEL = 255 };

static uint32_t level_of(const Outline *outline)
{
    return array_count(outline->open_tags);
}

static bool is_too_deep(const Outline *outline)
{
    if (level_of(outline) == DEEPEST_LEVEL + 1)
        builtin_warning("Maximum depth exceeded - Results truncated");
    return level_of(outline) > DEEPEST_LEVEL;
}

static Array **last_entry(Outline *outline)
{
    return &array_slot_int(&outline->values, array_count(outline->values) - 1)->array;
}

/* `text` may be NULL. */
static void add_entry(Outline *outline, String *tag, String *type, String *text)
{
    Value *positions = array_slot_name(&outline->index, tag);
    if (positions->type != TYPE_ARRAY)
        *positions = value_array(array_empty());
    array_append(&positions->array, value_int(array_count(outline->values)));

    Array *entry = array_empty();
    array_set_field(&entry, "tag", value_string(string_retain(tag)));
    if (text)
        array_set_field(&entry, "value", value_string(string_retain(text)));
    array_set_field(&entry, "type", value_string(type));
    array_set_field(&entry, "level", value_int(level_of(outline)));
    array_append(&outline->values, value_array(entry));
}

void outline_open(Outline *outline, String *tag, Array *attributes)
{
    array_append(&outline->open_tags, value_string(string_retain(tag)));
    if (is_too_deep(outline))
        return;
    add_entry(outline, tag, LITERAL("open"), NULL);
    if (array_count(attributes))
        array_set_field(last_entry(outline), "attributes", value_array(array_retain(attributes)));
    outline->is_just_opened = true;
}

void outline_close(Outline *outline, String *tag)
{
    if (outline->is_just_opened)
        array_set_field(last_entry(outline), "type", value_string(LITERAL("complete")));
    else
        add_entry(outline, tag, LITERAL("close"), NULL);
    outline->is_just_opened = false;
    if (level_of(outline))
        value_release(array_pop(&outline->open_tags));
}

void outline_add_text(Outline *outline, String *text, bool skips_white_space)
{
    if (!level_of(outline))
        return;
    Array **last = last_entry(outline);
    bool continues =
        outline->is_just_opened || string_is(array_find_name(*last, LITERAL("type"))->string, "cdata");
    if (continues && array_find_name(*last, LITERAL("value"))) {
        Value *value = array_slot_literal(last, LITERAL("value"));
        value->string = string_append(value->string, string_span(text));
        return;
    }
    if (skips_white_space && strspn(text->data, " \t\n") == text->length)
        return;
    if (outline->is_just_opened)
        array_set_field(last, "value", value_string(string_retain(text)));
    else if (!is_too_deep(outline))
        add_entry(outline, array_find_int(outline->open_tags, level_of(outline) - 1)->string,
                  LITERAL("cdata"), text);
}
