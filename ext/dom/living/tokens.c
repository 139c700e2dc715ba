/* Dom\TokenList: the words of the attribute `class`. It keeps nothing but the element. */
#include "ext/dom/living/living.h"
#include "vm/object/iterator.h"

#define WHITE_SPACE " \t\n\f\r"

static bool is_white_space(char byte)
{
    return byte && strchr(WHITE_SPACE, byte);
}

/* Empty at the end. */
static Span take_token(Span *rest)
{
    while (rest->length && is_white_space(rest->data[0]))
        *rest = span_from(*rest, 1);
    Span token = {rest->data, 0};
    while (token.length < rest->length && !is_white_space(rest->data[token.length]))
        token.length++;
    *rest = span_from(*rest, token.length);
    return token;
}

/* A set has each token as a key and as its value. */
static void add_token(Array **set, Span token)
{
    array_set_span(set, token, value_from_span(token));
}

Array *living_split_tokens(Span text)
{
    Array *set = array_empty();
    for (Span token = take_token(&text); token.length; token = take_token(&text))
        add_token(&set, token);
    return set;
}

bool living_has_token(Span text, Span wanted)
{
    Span token = take_token(&text);
    while (token.length && !span_equal(token, wanted))
        token = take_token(&text);
    return token.length;
}

bool living_has_class(const xmlNode *element, Span name)
{
    String *classes = living_attribute_value(element, XML_TEXT("class"));
    bool has_class = classes && living_has_token(string_span(classes), name);
    string_release_nullable(classes);
    return has_class;
}

typedef struct TokenList {
    Object *element;
} TokenList;

Value living_tokens_new(Object *element)
{
    Object *list = object_new(class_Dom_TokenList());
    NATIVE_STATE(TokenList, list)->element = object_retain(element);
    return value_object(list);
}

/* NULL if it threw. */
static xmlNode *element_of(Object *list)
{
    Object *element = NATIVE_STATE(TokenList, list)->element;
    if (!element)
        dom_throw(DOM_INVALID_STATE);
    return element ? dom_fetch(element) : NULL;
}

Value living_tokens_text(Object *list)
{
    const xmlNode *element = element_of(list);
    String *text = element ? living_attribute_value(element, XML_TEXT("class")) : NULL;
    return value_string(text ? text : string_empty());
}

void living_set_tokens_text(Object *list, const String *text)
{
    xmlNode *element = element_of(list);
    if (element && string_has_nul(text))
        throw_value_error("Value must not contain any null bytes");
    else if (element)
        xml_set_attribute(element, NULL, XML_TEXT("class"), string_span(text));
}

static Array *read_set(Object *list)
{
    String *text = living_tokens_text(list).string;
    Array *set = living_split_tokens(string_span(text));
    string_release(text);
    return set;
}

/* Takes the set. */
static void write_set(Object *list, Array *set)
{
    StringBuilder text = {0};
    array_each(entry, set)
        builder_printf(&text, "%s%s", text.length ? " " : "", entry_value(entry).string->data);
    xmlNode *element = exception_pending() ? NULL : element_of(list);
    if (element && (text.length || xml_find_attribute(element, NULL, XML_TEXT("class"))))
        xml_set_attribute(element, NULL, XML_TEXT("class"), builder_span(&text));
    builder_discard(&text);
    array_release(set);
}

static bool check_token(const String *token, uint32_t position)
{
    if (string_has_nul(token))
        throw_argument_value_error(position, "must not contain any null bytes");
    else if (!token->length)
        living_throw(DOM_SYNTAX, "The empty string is not a valid token");
    else if (strpbrk(token->data, WHITE_SPACE))
        living_throw(DOM_INVALID_CHARACTER, "The token must not contain any ASCII whitespace");
    return !exception_pending();
}

static Value change(Object *list, VarArgs tokens, bool adds)
{
    Array *set = read_set(list);
    for (uint32_t i = 0;
         i < tokens.count && !exception_pending() && check_token(tokens.values[i].string, i + 1); i++) {
        if (adds)
            add_token(&set, string_span(tokens.values[i].string));
        else
            array_remove(&set, key_of_string(tokens.values[i].string));
    }
    write_set(list, set);
    return value_null();
}

Value php_Dom_TokenList_add(Object *self, VarArgs tokens)
{
    return change(self, tokens, true);
}

Value php_Dom_TokenList_remove(Object *self, VarArgs tokens)
{
    return change(self, tokens, false);
}

static bool contains(Object *list, const String *token)
{
    const xmlNode *element = element_of(list);
    return element && living_has_class(element, string_span(token));
}

Value php_Dom_TokenList_contains(Object *self, String *token)
{
    return string_has_nul(token) ? throw_argument_value_error(1, "must not contain any null bytes")
                                 : value_bool(contains(self, token));
}

Value php_Dom_TokenList_toggle(Object *self, String *token, Value force)
{
    bool is_there = check_token(token, 1) && contains(self, token);
    bool is_wanted = force.type == TYPE_BOOL ? force.integer : !is_there;
    Value given = value_string(token);
    if (is_wanted != is_there && !exception_pending())
        change(self, (VarArgs){&given, 1}, is_wanted);
    return value_bool(is_wanted);
}

Value php_Dom_TokenList_replace(Object *self, String *token, String *replacement)
{
    if (!check_token(token, 1) || !check_token(replacement, 2) || !contains(self, token))
        return value_bool(false);
    Array *old = read_set(self);
    Array *set = array_empty();
    array_each(entry, old) {
        const String *word = entry_value(entry).string;
        add_token(&set, string_span(string_equal(word, token) ? replacement : word));
    }
    array_release(old);
    write_set(self, set);
    return value_bool(true);
}

Value php_Dom_TokenList_supports(Object *self, String *token)
{
    return throw_type_error("Attribute \"class\" does not define any supported tokens");
}

Value php_Dom_TokenList_count(Object *self)
{
    Array *set = read_set(self);
    uint32_t count = array_count(set);
    array_release(set);
    return value_int(count);
}

Value php_Dom_TokenList_item(Object *self, int64_t index)
{
    Array *set = read_set(self);
    Value token = value_null();
    if (index >= 0 && index < array_count(set))
        token = value_retain(*array_value_at(set, array_position_of_index(set, (uint32_t)index)));
    array_release(set);
    return token;
}

static Value get_item(Object *object, Value key, Access access)
{
    if (key.type == TYPE_UNDEF)
        return throw_plain_error("Cannot append to Dom\\TokenList");
    if (key.type > TYPE_STRING || key.type == TYPE_NULL ||
        (key.type == TYPE_STRING && key_of_string(key.string).string))
        return throw_type_error("Cannot access offset of type %s on Dom\\TokenList", value_type_name(key));
    return php_Dom_TokenList_item(object, value_to_int(key));
}

static bool has_item(Object *object, Value key, PresenceTest test)
{
    Value token = get_item(object, key, ACCESS_QUIET);
    bool is_there = token.type == TYPE_STRING && (test != PRESENCE_NOT_EMPTY || value_to_bool(token));
    value_release(token);
    return is_there;
}

static void iterator_rewind(Iterator *iterator)
{
    iterator->position = 0;
}

static bool iterator_valid(Iterator *iterator)
{
    return (int64_t)iterator->position < php_Dom_TokenList_count(iterator->subject).integer;
}

static Value iterator_current(Iterator *iterator)
{
    return php_Dom_TokenList_item(iterator->subject, (int64_t)iterator->position);
}

static Value iterator_key(Iterator *iterator)
{
    return value_int((int64_t)iterator->position);
}

static void iterator_next(Iterator *iterator)
{
    iterator->position++;
}

static bool iterate(Object *object, Iterator *iterator, bool by_ref)
{
    static const IteratorOps ops = {iterator_rewind, iterator_valid, iterator_current, iterator_key,
                                    iterator_next};
    iterator->ops = &ops;
    return iterator_check_by_value(by_ref);
}

static void free_list(Object *object)
{
    Object *element = NATIVE_STATE(TokenList, object)->element;
    NATIVE_STATE(TokenList, object)->element = NULL;
    if (element)
        object_release(element);
}

static void visit_list(Object *object, ChildVisitor *visit, void *data)
{
    if (NATIVE_STATE(TokenList, object)->element)
        visit(value_object(NATIVE_STATE(TokenList, object)->element), data);
}

const NativeClass native_Dom_TokenList = {
    .size = sizeof(TokenList),
    .free = free_list,
    .children = visit_list,
    .get_dim = get_item,
    .has_dim = has_item,
    .iterate = iterate,
    DOM_PROPERTY_HOOKS,
};
