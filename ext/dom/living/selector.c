/* Matching selectors: querySelector and its kin. */
#include "ext/dom/living/selector.h"

/* The last position that was counted, which spares a walk along all siblings for each of them. */
typedef struct LastPosition {
    const Test *test;
    const xmlNode *element;
    int64_t position;
} LastPosition;

typedef struct Matcher {
    const xmlNode *scope;
    const xmlNode *anchor; /* the element of the innermost :has */
    LastPosition *counted;
} Matcher;

/* A failure says how far it reaches, so that the search need not try what must fail too. */
typedef enum Outcome { MATCHED, FAILED, FAILED_FOR_SIBLINGS, FAILED_FOR_ANCESTORS } Outcome;

static bool matches_any(Matcher m, const Selector *list, const xmlNode *element);

static const xmlNode *sibling_element(const xmlNode *node, bool is_next)
{
    do
        node = is_next ? node->next : node->prev;
    while (node && node->type != XML_ELEMENT_NODE);
    return node;
}

static const xmlNode *parent_element(const xmlNode *node)
{
    return node->parent && node->parent->type == XML_ELEMENT_NODE ? node->parent : NULL;
}

static bool has_name(const Test *test, const xmlNode *node)
{
    return (!test->name || xml_equal(node->name, xml_of(test->name))) &&
           !(test->needs_no_namespace && node->ns);
}

static bool compare_values(char comparison, Span value, Span wanted)
{
    bool fits = wanted.length && wanted.length <= value.length;
    bool starts = wanted.length <= value.length && span_equal((Span){value.data, wanted.length}, wanted);
    switch (comparison) {
    case '=': return span_equal(value, wanted);
    case '~': return living_has_token(value, wanted);
    case '|': return starts && (value.length == wanted.length || value.data[wanted.length] == '-');
    case '^': return fits && starts;
    case '$': return fits && span_equal(span_from(value, value.length - wanted.length), wanted);
    default: return fits && memmem(value.data, value.length, wanted.data, wanted.length);
    }
}

static bool has_value(const Test *test, const xmlNode *attribute)
{
    String *text = dom_text_content(attribute).string;
    String *value = test->ignores_case ? string_to_lower(text) : string_retain(text);
    String *wanted = (test->ignores_case ? string_to_lower : string_retain)((String *)test->value);
    bool is_match = compare_values(test->comparison, string_span(value), string_span(wanted));
    string_release(wanted);
    string_release(value);
    string_release(text);
    return is_match;
}

static bool has_attribute(const Test *test, const xmlNode *element)
{
    const xmlNode *attribute = (xmlNode *)element->properties;
    while (attribute && !(has_name(test, attribute) && (!test->comparison || has_value(test, attribute))))
        attribute = attribute->next;
    return attribute;
}

static bool is_counted(Matcher m, const Test *test, const xmlNode *element, const xmlNode *sibling)
{
    if (test->counts_own_type)
        return xml_equal(sibling->name, element->name) && xml_equal(uri_of(sibling), uri_of(element));
    return !test->list || matches_any(m, test->list, sibling);
}

/* Any position beyond `enough` may stand for the true one. */
static int64_t position_of(Matcher m, const Test *test, const xmlNode *element, int64_t enough)
{
    bool is_plain = !test->list && !test->counts_own_type && enough == INT64_MAX;
    int64_t position = 1;
    if (is_plain && m.counted->test == test && m.counted->element == sibling_element(element, false)) {
        position = m.counted->position + (test->counts_from_end ? -1 : 1);
    } else {
        const xmlNode *sibling = sibling_element(element, test->counts_from_end);
        for (; sibling && position <= enough; sibling = sibling_element(sibling, test->counts_from_end))
            position += is_counted(m, test, element, sibling);
    }
    if (is_plain && sibling_element(element, true))
        *m.counted = (LastPosition){test, element, position};
    return position;
}

static bool is_nth(Matcher m, const Test *test, const xmlNode *element)
{
    if (!is_counted(m, test, element, element))
        return false;
    int64_t distance =
        position_of(m, test, element, test->step > 0 ? INT64_MAX : test->offset) - test->offset;
    return test->step ? distance % test->step == 0 && distance / test->step >= 0 : distance == 0;
}

static bool has_relative(Matcher m, const Selector *list, const xmlNode *element)
{
    bool looks_aside = false;
    for (const Selector *selector = list; selector; selector = selector->alternative) {
        const Selector *first = selector;
        while (first->left)
            first = first->left;
        looks_aside |= first->combinator == '+' || first->combinator == '~';
    }
    m.anchor = element;
    const xmlNode *root = looks_aside && element->parent ? element->parent : element;
    for (const xmlNode *node = xml_next_node(element, root); node; node = xml_next_node(node, root)) {
        if (node->type == XML_ELEMENT_NODE && matches_any(m, list, node))
            return true;
    }
    return false;
}

/* The states of HTML's elements */

static bool is_one_of(const xmlNode *element, Span names)
{
    return living_is_html(element, NULL) && living_has_token(names, xml_span(element->name));
}

static bool has(const xmlNode *element, const char *attribute)
{
    return xml_find_attribute(element, NULL, (const xmlChar *)attribute);
}

static bool is_checked(const xmlNode *element)
{
    if (!living_is_html(element, "input") || !has(element, "checked"))
        return living_is_html(element, "option") && has(element, "selected");
    String *type = living_attribute_value(element, XML_TEXT("type"));
    bool is_box = type && (span_equal_folded(string_span(type), SPAN("checkbox")) ||
                           span_equal_folded(string_span(type), SPAN("radio")));
    string_release_nullable(type);
    return is_box;
}

static bool is_control(const xmlNode *element)
{
    return is_one_of(element, SPAN("button input select textarea optgroup option fieldset"));
}

static bool is_disabled(const xmlNode *element)
{
    if (!is_control(element) || has(element, "disabled"))
        return is_control(element);
    for (const xmlNode *node = element; parent_element(node); node = node->parent) {
        if (living_is_html(node->parent, "fieldset") && has(node->parent, "disabled") &&
            !living_is_html(node, "legend"))
            return true;
    }
    return false;
}

static bool is_editable(const xmlNode *element)
{
    if (is_one_of(element, SPAN("input textarea")))
        return !has(element, "readonly") && !is_disabled(element);
    return living_is_html(element, NULL) && has(element, "contenteditable");
}

static bool is_empty(const xmlNode *element)
{
    const xmlNode *child = element->children;
    while (child && child->type != XML_ELEMENT_NODE &&
           !(xml_is_text(child) && xml_span(child->content).length))
        child = child->next;
    return !child;
}

static bool is_in_state(Matcher m, ElementState state, const xmlNode *element)
{
    switch (state) {
    case STATE_ROOT: return element->parent && !parent_element(element);
    case STATE_SCOPE: return element == m.scope || (xml_is_document(m.scope) && element->parent == m.scope);
    case STATE_EMPTY: return is_empty(element);
    case STATE_LINK: return is_one_of(element, SPAN("a area")) && has(element, "href");
    case STATE_CHECKED: return is_checked(element);
    case STATE_DISABLED: return is_disabled(element);
    case STATE_ENABLED: return is_control(element) && !is_disabled(element);
    case STATE_REQUIRED:
    case STATE_OPTIONAL:
        return is_one_of(element, SPAN("input select textarea")) &&
               has(element, "required") == (state == STATE_REQUIRED);
    case STATE_READ_WRITE: return is_editable(element);
    case STATE_READ_ONLY: return !is_editable(element);
    case STATE_PLACEHOLDER_SHOWN:
        return is_one_of(element, SPAN("input textarea")) && has(element, "placeholder");
    default: return false;
    }
}

/* Compounds and combinators */

static bool passes(Matcher m, const Test *test, const xmlNode *element)
{
    switch (test->kind) {
    case TEST_NAME: return has_name(test, element);
    case TEST_ATTRIBUTE: return has_attribute(test, element);
    case TEST_NTH: return is_nth(m, test, element);
    case TEST_IS: return matches_any(m, test->list, element);
    case TEST_NOT: return !matches_any(m, test->list, element);
    case TEST_HAS: return has_relative(m, test->list, element);
    default: return is_in_state(m, test->state, element);
    }
}

static Outcome match(Matcher m, const Selector *selector, const xmlNode *element)
{
    if (!selector)
        return element == m.anchor ? MATCHED : FAILED;
    for (const Test *test = selector->tests; test; test = test->next) {
        if (!passes(m, test, element))
            return FAILED;
    }
    char combinator = selector->combinator;
    if (!combinator)
        return MATCHED;
    bool goes_up = combinator == ' ' || combinator == '>';
    for (;;) {
        element = goes_up ? parent_element(element) : sibling_element(element, false);
        if (!element)
            return goes_up ? FAILED_FOR_ANCESTORS : FAILED_FOR_SIBLINGS;
        Outcome outcome = match(m, selector->left, element);
        if (outcome == MATCHED || outcome == FAILED_FOR_ANCESTORS || combinator == '+')
            return outcome;
        if (combinator == '>' || (combinator == '~' && outcome == FAILED_FOR_SIBLINGS))
            return FAILED_FOR_SIBLINGS;
    }
}

static bool matches_any(Matcher m, const Selector *list, const xmlNode *element)
{
    while (list && match(m, list, element) != MATCHED)
        list = list->alternative;
    return list;
}

typedef enum Search { SEARCH_FIRST, SEARCH_ALL, SEARCH_SELF, SEARCH_ANCESTORS } Search;

static xmlNode *next_candidate(Search search, const xmlNode *node, const xmlNode *scope)
{
    if (search == SEARCH_SELF)
        return NULL;
    return search == SEARCH_ANCESTORS ? node->parent : xml_next_node(node, scope);
}

static Array *find_matches(Object *self, const String *text, Search search)
{
    Array *storage = array_empty();
    Array *found = array_empty();
    xmlNode *scope = dom_fetch(self);
    const Selector *list = scope ? selector_parse(text, &storage) : NULL;
    LastPosition counted = {0};
    Matcher m = {scope, NULL, &counted};
    xmlNode *node = list && search <= SEARCH_ALL ? xml_next_node(scope, scope) : scope;
    for (; list && node && (search == SEARCH_ALL || !array_count(found));
         node = next_candidate(search, node, scope)) {
        if (node->type == XML_ELEMENT_NODE && matches_any(m, list, node))
            array_append(&found, dom_wrap(node));
    }
    array_release(storage);
    return found;
}

static Value find_one(Object *self, const String *text, Search search)
{
    Array *found = find_matches(self, text, search);
    Value first = array_count(found) ? value_retain(*array_find_int(found, 0)) : value_null();
    array_release(found);
    return first;
}

Value php_Dom_Element_querySelector(Object *self, String *selectors)
{
    return find_one(self, selectors, SEARCH_FIRST);
}

Value php_Dom_Element_querySelectorAll(Object *self, String *selectors)
{
    return dom_list_of(find_matches(self, selectors, SEARCH_ALL), true);
}

Value php_Dom_Element_closest(Object *self, String *selectors)
{
    return find_one(self, selectors, SEARCH_ANCESTORS);
}

Value php_Dom_Element_matches(Object *self, String *selectors)
{
    Value found = find_one(self, selectors, SEARCH_SELF);
    value_release(found);
    return value_bool(found.type == TYPE_OBJECT);
}
