/* DOMNodeList and DOMNamedNodeMap. Most are live: they find their nodes when asked. */
#include "ext/dom/dom.h"
#include "ext/dom/living/living.h"
#include "vm/object/iterator.h"

/* What the last search found, which holds while the document's stamp stays the same. */
typedef struct ListCache {
    uintptr_t stamp;
    xmlNode *node;
    int64_t index;
    int64_t length; /* -1 if not known */
} ListCache;

typedef struct DomList {
    ListKind kind;
    Object *owner;      /* of a live list */
    Array *nodes;       /* of a snapshot; may be NULL */
    String *uri, *name; /* of the elements; NULL for any */
    Array *classes;     /* that the elements must have; or NULL */
    bool is_name_qualified;
    ListCache cache;
} DomList;

static DomList *list_of(Object *object)
{
    return NATIVE_STATE(DomList, object);
}

static Class *class_for(ListKind kind, bool is_living)
{
    if (!is_living)
        return kind >= LIST_ATTRIBUTES ? class_DOMNamedNodeMap() : class_DOMNodeList();
    if (kind >= LIST_ATTRIBUTES)
        return kind == LIST_ATTRIBUTES ? class_Dom_NamedNodeMap() : class_Dom_DtdNamedNodeMap();
    return kind >= LIST_CHILD_ELEMENTS ? class_Dom_HTMLCollection() : class_Dom_NodeList();
}

Value dom_list_new(ListKind kind, Object *owner)
{
    Object *object = object_new(class_for(kind, dom_is_living(owner)));
    *list_of(object) = (DomList){kind, object_retain(owner)};
    return value_object(object);
}

Value dom_list_of(Array *nodes, bool is_living)
{
    Object *object = object_new(class_for(LIST_SNAPSHOT, is_living));
    list_of(object)->nodes = nodes;
    return value_object(object);
}

static String *unless_wildcard(String *pattern)
{
    return string_is(pattern, "*") ? NULL : string_retain(pattern);
}

Value php_DOMElement_getElementsByTagNameNS(Object *self, String *uri, String *name)
{
    if (!dom_fetch(self))
        return value_thrown();
    Value list = dom_list_new(LIST_ELEMENTS, self);
    list_of(list.object)->uri = uri ? unless_wildcard(uri) : string_empty();
    list_of(list.object)->name = unless_wildcard(name);
    return list;
}

Value php_DOMElement_getElementsByTagName(Object *self, String *name)
{
    Value list = php_DOMElement_getElementsByTagNameNS(self, string_of_byte('*'), name);
    if (list.type == TYPE_OBJECT)
        list_of(list.object)->is_name_qualified = dom_is_living(self);
    return list;
}

Value php_Dom_Element_getElementsByClassName(Object *self, String *names)
{
    Value list = dom_list_new(LIST_ELEMENTS, self);
    list_of(list.object)->classes = living_split_tokens(string_span(names));
    return list;
}

/* Walking */

xmlNode *dom_first_child(const xmlNode *node)
{
    /* The predefined entities belong to the library, and to all threads. */
    if (node->type == XML_ENTITY_REF_NODE && node->children && !node->children->doc)
        return NULL;
    return dom_may_have_children(node) ? node->children : NULL;
}

/* NULL if it has none, or if it threw. */
static xmlNode *owner_node(const DomList *list)
{
    return list->owner ? dom_fetch(list->owner) : NULL;
}

static bool has_classes(const xmlNode *element, const Array *classes)
{
    array_each(entry, classes) {
        if (!living_has_class(element, string_span(entry_value(entry).string)))
            return false;
    }
    return array_count(classes);
}

static bool has_name(const xmlNode *node, const String *name, bool is_qualified)
{
    return is_qualified ? living_has_qualified_name(node, name) : xml_equal(node->name, xml_of(name));
}

static bool is_wanted_element(const DomList *list, const xmlNode *node)
{
    return node->type == XML_ELEMENT_NODE &&
           (!list->name || has_name(node, list->name, list->is_name_qualified)) &&
           (!list->uri || xml_equal(node->ns ? node->ns->href : XML_TEXT(""), xml_of(list->uri))) &&
           (!list->classes || has_classes(node, list->classes));
}

/* The member after `node`, or the first after NULL. */
static xmlNode *next_member(const DomList *list, xmlNode *owner, xmlNode *node)
{
    switch (list->kind) {
    case LIST_ELEMENTS:
        node = node ? node : owner;
        do
            node = xml_next_node(node, owner);
        while (node && !is_wanted_element(list, node));
        return node;
    case LIST_CHILD_ELEMENTS:
        node = node ? node->next : owner->children;
        while (node && node->type != XML_ELEMENT_NODE)
            node = node->next;
        return node;
    case LIST_ENTITIES:
        node = node ? node->next : owner->children;
        while (node && (node->type != XML_ENTITY_DECL ||
                        xml2.xmlHashLookup(((xmlDtd *)owner)->entities, node->name) != node))
            node = node->next;
        return node;
    case LIST_ATTRIBUTES: return node ? node->next : (xmlNode *)owner->properties;
    default:
        if (!node)
            return dom_first_child(owner);
        return owner->type == XML_ENTITY_REF_NODE ? NULL : node->next;
    }
}

static ListCache *fresh_cache(DomList *list, const xmlNode *owner)
{
    const XmlDocument *document = xml_document_of(owner);
    uintptr_t stamp = 0;
    if (document && list->classes)
        stamp = MAX(document->elements_stamp, document->attributes_stamp);
    else if (document && list->kind != LIST_ATTRIBUTES)
        stamp = list->kind == LIST_ELEMENTS ? document->elements_stamp : document->children_stamp;
    if (!stamp || stamp != list->cache.stamp)
        list->cache = (ListCache){stamp, NULL, -1, -1};
    return &list->cache;
}

static xmlNode *member_at(DomList *list, xmlNode *owner, int64_t index)
{
    ListCache *cache = fresh_cache(list, owner);
    xmlNode *node = cache->node;
    int64_t at = cache->index;
    for (; list->kind == LIST_CHILDREN && at > index && at - index < index; at--)
        node = node->prev;
    if (at > index) {
        node = NULL;
        at = -1;
    }
    for (; at < index; at++) {
        node = next_member(list, owner, node);
        if (!node)
            return NULL;
    }
    cache->node = node;
    cache->index = index;
    return node;
}

/* Notations, which the library keeps in a table and not as nodes */

typedef struct NotationSearch {
    int64_t to_skip;
    const xmlNotation *found;
} NotationSearch;

static void count_down(void *notation, void *data, const xmlChar *name)
{
    NotationSearch *search = data;
    if (search->to_skip-- == 0)
        search->found = notation;
}

static Value wrap_notation(const xmlNode *doctype, const xmlNotation *notation)
{
    if (!notation)
        return value_null();
    xmlEntity *node = (*xml2.xmlMalloc)(sizeof *node);
    *node = (xmlEntity){.type = XML_NOTATION_NODE,
                        .name = xml2.xmlStrdup(notation->name),
                        .doc = doctype->doc,
                        .ExternalID = xml2.xmlStrdup(notation->PublicID),
                        .SystemID = xml2.xmlStrdup(notation->SystemID)};
    return dom_wrap((xmlNode *)node);
}

static Value notation_at(const xmlNode *doctype, int64_t index)
{
    NotationSearch search = {index};
    xml2.xmlHashScan(((const xmlDtd *)doctype)->notations, count_down, &search);
    return wrap_notation(doctype, search.found);
}

/* Access */

int64_t dom_list_length(Object *object)
{
    DomList *list = list_of(object);
    xmlNode *owner = owner_node(list);
    if (!owner)
        return list->nodes ? array_count(list->nodes) : 0;
    if (list->kind == LIST_NOTATIONS)
        return MAX(xml2.xmlHashSize(((xmlDtd *)owner)->notations), 0);
    ListCache *cache = fresh_cache(list, owner);
    if (cache->length < 0) {
        cache->length = 0;
        for (xmlNode *node = next_member(list, owner, NULL); node; node = next_member(list, owner, node))
            cache->length++;
    }
    return cache->length;
}

Value php_DOMNodeList_item(Object *self, int64_t index)
{
    DomList *list = list_of(self);
    const Value *stored = list->nodes ? array_find_int(list->nodes, index) : NULL;
    xmlNode *owner = index >= 0 ? owner_node(list) : NULL;
    if (!owner)
        return stored ? value_retain(*stored) : value_null();
    return list->kind == LIST_NOTATIONS ? notation_at(owner, index) : dom_wrap(member_at(list, owner, index));
}

Value php_DOMNamedNodeMap_item(Object *self, int64_t index)
{
    if (index < 0 || index > INT_MAX)
        return throw_argument_value_error(1, "must be between 0 and %d", INT_MAX);
    return php_DOMNodeList_item(self, index);
}

Value php_DOMNamedNodeMap_getNamedItem(Object *self, String *name)
{
    const DomList *list = list_of(self);
    xmlNode *owner = owner_node(list);
    if (owner && list->kind == LIST_NOTATIONS)
        return wrap_notation(owner, xml2.xmlHashLookup(((xmlDtd *)owner)->notations, xml_of(name)));
    xmlNode *node = owner ? next_member(list, owner, NULL) : NULL;
    while (node && !has_name(node, name, list->kind == LIST_ATTRIBUTES && xml_is_living(owner)))
        node = next_member(list, owner, node);
    return dom_wrap(node);
}

Value php_DOMNamedNodeMap_getNamedItemNS(Object *self, String *uri, String *name)
{
    const DomList *list = list_of(self);
    if (list->kind != LIST_ATTRIBUTES || (!uri && !dom_is_living(list->owner)))
        return php_DOMNamedNodeMap_getNamedItem(self, name);
    const xmlNode *owner = owner_node(list);
    return dom_wrap(owner ? (xmlNode *)xml_find_attribute(owner, xml_of_filled(uri), xml_of(name)) : NULL);
}

Value php_DOMNodeList_count(Object *self)
{
    return value_int(dom_list_length(self));
}

Value php_DOMNodeList_getIterator(Object *self)
{
    return iterator_expose(self);
}

static bool has_attribute_value(const xmlNode *element, const xmlChar *name, const String *wanted)
{
    String *value = living_attribute_value(element, name);
    bool is_equal = value && string_equal(value, wanted);
    string_release_nullable(value);
    return is_equal;
}

Value php_Dom_HTMLCollection_namedItem(Object *self, String *key)
{
    const DomList *list = list_of(self);
    xmlNode *owner = key->length ? owner_node(list) : NULL;
    xmlNode *node = owner ? next_member(list, owner, NULL) : NULL;
    while (node && !has_attribute_value(node, XML_TEXT("id"), key) &&
           !(living_is_html(node, NULL) && has_attribute_value(node, XML_TEXT("name"), key)))
        node = next_member(list, owner, node);
    return dom_wrap(node);
}

static bool is_map(const Object *object)
{
    const NativeClass *native = object_class(object)->native;
    return native == &native_DOMNamedNodeMap || native == &native_Dom_NamedNodeMap ||
           native == &native_Dom_DtdNamedNodeMap;
}

static Value get_item(Object *object, Value key, Access access)
{
    if (key.type == TYPE_UNDEF)
        return throw_plain_error("Cannot access %s without offset",
                                 is_map(object) ? "DOMNamedNodeMap" : "DOMNodeList");
    if (key.type == TYPE_STRING && object_class(object)->native == &native_Dom_HTMLCollection &&
        numeric_value(string_span(key.string)).type != TYPE_INT)
        return php_Dom_HTMLCollection_namedItem(object, key.string);
    if (key.type == TYPE_STRING && numeric_value(string_span(key.string)).type == TYPE_UNDEF)
        return is_map(object) ? php_DOMNamedNodeMap_getNamedItem(object, key.string) : value_null();
    int64_t index = value_to_int(key);
    if (is_map(object) && access != ACCESS_QUIET && (index < 0 || index > INT_MAX))
        return throw_value_error("must be between 0 and %d", INT_MAX);
    return php_DOMNodeList_item(object, index);
}

static bool has_item(Object *object, Value key, PresenceTest test)
{
    Value item = get_item(object, key, ACCESS_QUIET);
    value_release(item);
    return item.type == TYPE_OBJECT;
}

/* Iteration. The iterator holds the current node; among siblings it goes on from there, wherever that is. */

static void iterator_rewind(Iterator *iterator)
{
    iterator->position = 0;
    place_replace(&iterator->held, php_DOMNodeList_item(iterator->subject, 0));
}

static bool iterator_valid(Iterator *iterator)
{
    return iterator->held.type == TYPE_OBJECT;
}

static Value iterator_current(Iterator *iterator)
{
    return iterator_valid(iterator) ? value_retain(iterator->held) : value_null();
}

static Value iterator_key(Iterator *iterator)
{
    if (!is_map(iterator->subject))
        return value_int((int64_t)iterator->position);
    return iterator_valid(iterator) ? xml_string(dom_handle(iterator->held.object)->node->name)
                                    : value_null();
}

static void iterator_next(Iterator *iterator)
{
    if (!iterator_valid(iterator))
        return;
    const DomList *list = list_of(iterator->subject);
    iterator->position++;
    if ((list->kind != LIST_CHILDREN && list->kind != LIST_ATTRIBUTES) || dom_is_living(list->owner)) {
        place_replace(&iterator->held, php_DOMNodeList_item(iterator->subject, (int64_t)iterator->position));
        return;
    }
    xmlNode *owner = owner_node(list);
    xmlNode *node = owner ? dom_fetch(iterator->held.object) : NULL;
    place_replace(&iterator->held, dom_wrap(node ? next_member(list, owner, node) : NULL));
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
    DomList old = *list_of(object);
    *list_of(object) = (DomList){0};
    string_release_nullable(old.uri);
    string_release_nullable(old.name);
    array_release_nullable(old.nodes);
    array_release_nullable(old.classes);
    if (old.owner)
        object_release(old.owner);
}

static void visit_list(Object *object, ChildVisitor *visit, void *data)
{
    const DomList *list = list_of(object);
    if (list->owner)
        visit(value_object(list->owner), data);
    if (list->nodes)
        visit(value_array(list->nodes), data);
}

#define LIST_HOOKS \
    .size = sizeof(DomList), .free = free_list, .children = visit_list, .get_dim = get_item, \
    .has_dim = has_item, .count = dom_list_length, .iterate = iterate, DOM_PROPERTY_HOOKS

const NativeClass native_DOMNodeList = {LIST_HOOKS};
const NativeClass native_DOMNamedNodeMap = {LIST_HOOKS};
const NativeClass native_Dom_NodeList = {LIST_HOOKS};
const NativeClass native_Dom_NamedNodeMap = {LIST_HOOKS};
const NativeClass native_Dom_DtdNamedNodeMap = {LIST_HOOKS};
const NativeClass native_Dom_HTMLCollection = {LIST_HOOKS};
