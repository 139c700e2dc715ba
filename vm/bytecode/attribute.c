#include "vm/bytecode/attribute.h"

#include "vm/value/intern.h"
#include "vm/value/string.h"

const Attribute *attribute_find(AttributeList attributes, Span lowercase_name)
{
    for (uint32_t i = 0; i < attributes.count; i++) {
        if (string_equal_span(attributes.items[i].name.name->key, lowercase_name))
            return &attributes.items[i];
    }
    return NULL;
}

bool attribute_is_repeated(AttributeList attributes, const Attribute *attribute)
{
    for (uint32_t i = 0; i < attributes.count; i++) {
        if (&attributes.items[i] != attribute && attributes.items[i].name.name == attribute->name.name)
            return true;
    }
    return false;
}

static void append_targets(Text *text, AttributeTarget targets)
{
    static const char *const names[] = {"class",          "function",  "method",  "property",
                                        "class constant", "parameter", "constant"};
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (targets & 1U << i) {
            text_printf(text, "%s%s", separator, names[i]);
            separator = ", ";
        }
    }
}

String *attribute_target_error(const Attribute *attribute, AttributeTarget target, AttributeTarget allowed)
{
    Text text = {0};
    text_printf(&text, "Attribute \"%s\" cannot target ", attribute->name.written->data);
    append_targets(&text, target);
    text_append(&text, SPAN(" (allowed targets: "));
    append_targets(&text, allowed);
    text_append_char(&text, ')');
    String *message = string_intern_briefly(text_span(&text));
    text_free(&text);
    return message;
}
