/* A SimpleXMLElement as an array, which is also what var_dump and json_encode see. */
#include "ext/simplexml/simplexml.h"

typedef struct Table {
    Object *view;
    Array *entries; /* NULL if the question is only whether there are any */
    bool has_entries;
} Table;

static void add_attributes(Table *table, const xmlNode *element)
{
    Selection wanted = view_of(table->view)->selection;
    if (wanted.kind != VIEW_ATTRIBUTES)
        wanted = (Selection){VIEW_ATTRIBUTES, NULL, wanted.space, wanted.is_prefix};
    xmlNode *attribute = first_selected(&wanted, element);
    table->has_entries = attribute;
    if (!attribute || !table->entries)
        return;
    Array *values = array_empty();
    for (; attribute; attribute = next_selected(&wanted, attribute->next))
        array_set_span(&values, xml_span(attribute->name), own_text(attribute));
    array_set_field(&table->entries, "@attributes", value_array(values));
}

static Value value_of_child(const Table *table, xmlNode *child)
{
    const xmlNode *first = children_of(child);
    bool is_text = first && first->type == XML_TEXT_NODE && !xml2.xmlIsBlankNode(first);
    return is_text ? own_text(child) : view_derive_node(table->view, child);
}

/* Children that share a name make a list. */
static void add_child(Table *table, xmlNode *child)
{
    table->has_entries = true;
    if (!table->entries)
        return;
    Value name = xml_string(child->name);
    Value *slot = array_slot_string(&table->entries, name.string);
    value_release(name);
    if (slot->type != TYPE_NULL && slot->type != TYPE_ARRAY)
        *slot = value_array(array_new_list(slot, 1));
    if (slot->type == TYPE_ARRAY)
        array_append(&slot->array, value_of_child(table, child));
    else
        *slot = value_of_child(table, child);
}

static void add_text(Table *table, const xmlNode *parent)
{
    table->has_entries = true;
    if (table->entries)
        array_append(&table->entries, own_text(parent));
}

static void add_children(Table *table, xmlNode *node)
{
    const Selection *selection = &view_of(table->view)->selection;
    if (node && node->type == XML_TEXT_NODE && !node->next && !xml2.xmlIsBlankNode(node))
        add_text(table, node->parent);
    for (; node && (table->entries || !table->has_entries); node = node->next) {
        if (node->type != XML_TEXT_NODE && node->name &&
            (node->type != XML_ELEMENT_NODE || is_in_space(selection, node)))
            add_child(table, node);
    }
}

/* Several elements of one name, of which the first is a leaf with a single child, show as a list. */
static bool shows_as_list(const Selection *selection, xmlNode *first)
{
    const xmlNode *child = children_of(first);
    return selection->kind == VIEW_NAMED_CHILDREN && child && !child->next && !child->children &&
           next_selected(selection, first->next);
}

static void fill(Table *table, bool is_for_debugging)
{
    const Selection *selection = &view_of(table->view)->selection;
    xmlNode *origin = view_fetch(table->view);
    xmlNode *node = origin ? view_node(table->view) : NULL;
    const xmlNode *element = selection->kind == VIEW_NAMED_CHILDREN ? node : origin;
    if (element && (is_for_debugging || selection->kind != VIEW_CHILDREN))
        add_attributes(table, element);
    if (!node || selection->kind == VIEW_ATTRIBUTES)
        return;
    if (node->type == XML_ATTRIBUTE_NODE) {
        add_text(table, node);
    } else if (table->entries && shows_as_list(selection, node)) {
        for (; node; node = next_selected(selection, node->next))
            array_append(&table->entries, value_of_child(table, node));
    } else {
        add_children(table, selection->kind == VIEW_CHILDREN ? node : children_of(node));
    }
}

Array *view_table(Object *object, bool is_for_debugging)
{
    Table table = {object, array_empty()};
    fill(&table, is_for_debugging);
    if (!exception_pending())
        return table.entries;
    array_release(table.entries);
    return NULL;
}

bool view_has_content(Object *object)
{
    Table table = {object};
    fill(&table, true);
    return table.has_entries;
}
