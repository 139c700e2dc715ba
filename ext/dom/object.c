/* Between nodes and their objects. */
#include "ext/dom/dom.h"
#include "ext/dom/living/living.h"
#include "ext/simplexml/simplexml.h"

static const char *error_message(DomError error)
{
    static const char *const messages[] = {
        [DOM_INDEX_SIZE] = "Index Size Error",
        [DOM_HIERARCHY_REQUEST] = "Hierarchy Request Error",
        [DOM_WRONG_DOCUMENT] = "Wrong Document Error",
        [DOM_INVALID_CHARACTER] = "Invalid Character Error",
        [DOM_NO_MODIFICATION_ALLOWED] = "No Modification Allowed Error",
        [DOM_NOT_FOUND] = "Not Found Error",
        [DOM_NOT_SUPPORTED] = "Not Supported Error",
        [DOM_IN_USE_ATTRIBUTE] = "Inuse Attribute Error",
        [DOM_INVALID_MODIFICATION] = "Invalid Modification Error",
        [DOM_INVALID_STATE] = "Invalid State Error",
        [DOM_SYNTAX] = "Syntax Error",
        [DOM_NAMESPACE] = "Namespace Error",
    };
    return messages[error];
}

Value dom_throw(DomError error)
{
    return throw_with_code(class_DOMException(), error, "%s", error_message(error));
}

Value dom_fail(const xmlNode *node, DomError error)
{
    const XmlDocument *document = xml_document_of(node);
    if (!document || !document->settings.is_lenient)
        return dom_throw(error);
    xml_queue_error(NULL, "%s\n", error_message(error));
    xml_report_errors();
    return value_bool(false);
}

xmlNode *dom_fetch(Object *object)
{
    const XmlHandle *handle = dom_handle(object);
    if (!handle)
        throw_plain_error("Couldn't fetch %s", object_class(object)->name->data);
    return handle && xml_check_unlocked(handle->node) ? handle->node : NULL;
}

static Class *class_for(const xmlNode *node)
{
    switch (node->type) {
    case XML_ELEMENT_NODE: return class_DOMElement();
    case XML_TEXT_NODE: return class_DOMText();
    case XML_ATTRIBUTE_NODE: return class_DOMAttr();
    case XML_DOCUMENT_NODE:
    case XML_HTML_DOCUMENT_NODE: return class_DOMDocument();
    case XML_DTD_NODE: return class_DOMDocumentType();
    case XML_COMMENT_NODE: return class_DOMComment();
    case XML_PI_NODE: return class_DOMProcessingInstruction();
    case XML_ENTITY_REF_NODE: return class_DOMEntityReference();
    case XML_ENTITY_DECL:
    case XML_ELEMENT_DECL: return class_DOMEntity();
    case XML_CDATA_SECTION_NODE: return class_DOMCdataSection();
    case XML_DOCUMENT_FRAG_NODE: return class_DOMDocumentFragment();
    case XML_NOTATION_NODE: return class_DOMNotation();
    default: return NULL;
    }
}

/* The class that is registered for `base` in the node's document, or else itself. */
static Class *dom_registered_class(const xmlNode *node, Class *base)
{
    const XmlDocument *document = xml_document_of(node);
    Class *registered = document && document->node_classes.count
                            ? map_get_word(&document->node_classes, (uintptr_t)base)
                            : NULL;
    return registered ? registered : base;
}

static void unbind(Object *object)
{
    XmlHandle *handle = dom_handle(object);
    NATIVE_STATE(DomNode, object)->handle = NULL;
    if (handle)
        handle->wrapper = NULL;
    xml_release(handle);
}

void dom_bind(Object *object, xmlNode *node)
{
    XmlHandle *handle = xml_hold(node);
    unbind(object);
    handle->wrapper = object;
    if (node->doc && !dom_is_living(object))
        xml_document_of(node)->has_classic_objects = true;
    NATIVE_STATE(DomNode, object)->handle = handle;
}

Value dom_wrap(xmlNode *node)
{
    if (!node)
        return value_null();
    const XmlHandle *handle = node->_private;
    if (handle && handle->wrapper)
        return value_object(object_retain(handle->wrapper));
    Class *base = xml_is_living(node) ? living_class_for(node) : class_for(node);
    if (!base)
        return throw_plain_error("Unsupported node type: %d", node->type);
    /* A registered class is initialized and concrete, so this neither fails nor runs PHP code. */
    Object *object = object_new(dom_registered_class(node, base));
    dom_bind(object, node);
    return value_object(object);
}

Value php_dom_import_simplexml(Object *given)
{
    xmlNode *node = dom_is_node(given) ? dom_fetch(given) : simplexml_node_of(given);
    if (node && xml_is_living(node))
        return throw_argument_type_error(1, "must not be already imported as a Dom\\Node");
    if (node && (node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE))
        return dom_wrap(node);
    return exception_pending() ? value_thrown() : throw_argument_type_error(1, "is not a valid node type");
}

/* Copying */

static void copy_settings(const XmlDocument *from, XmlDocument *to)
{
    to->settings = from->settings;
    to->is_living = from->is_living;
    map_each(entry, &from->node_classes)
        map_set_word(&to->node_classes, entry->hash, entry->value);
}

void dom_replace_document(Object *object, xmlDoc *tree, Object *model)
{
    XmlHandle *handle = xml_hold((xmlNode *)tree);
    if (dom_handle(model))
        copy_settings(xml_document_of(dom_handle(model)->node), (XmlDocument *)handle);
    dom_bind(object, (xmlNode *)tree);
    xml_release(handle);
}

xmlNode *dom_copy_node(xmlNode *node, xmlDoc *tree, bool is_deep)
{
    enum { WITH_CHILDREN = 1, WITH_ATTRIBUTES = 2 };
    if (node->type == XML_DTD_NODE) {
        xmlNode *copy = (xmlNode *)xml2.xmlCopyDtd((xmlDtd *)node);
        copy->doc = tree;
        for (xmlNode *child = copy->children; child; child = child->next)
            child->doc = tree;
        return copy;
    }
    if (node->type == XML_NOTATION_NODE || xml_is_document(node))
        return NULL;
    if (tree && xml_is_living((xmlNode *)tree))
        return living_copy(node, tree, is_deep);
    xmlNode *copy = xml2.xmlDocCopyNode(node, tree,
                                        is_deep                          ? WITH_CHILDREN
                                        : node->type == XML_ELEMENT_NODE ? WITH_ATTRIBUTES
                                                                         : 0);
    if (copy && copy->type == XML_ATTRIBUTE_NODE && node->ns)
        copy->ns = xml_loose_namespace(tree, node->ns->prefix, node->ns->href);
    return copy;
}

static void copy_document(Object *copy, Object *original, xmlNode *document, bool is_deep)
{
    bool is_living = xml_is_living(document);
    xmlDoc *tree = xml2.xmlCopyDoc(document->doc, is_deep && !is_living);
    dom_replace_document(copy, tree, original);
    for (xmlNode *child = is_deep && is_living ? document->children : NULL; child; child = child->next)
        xml_link((xmlNode *)tree, dom_copy_node(child, tree, true), NULL);
}

static void clone_node(Object *copy, Object *original)
{
    xmlNode *node = dom_handle(original) ? dom_fetch(original) : NULL;
    if (node && xml_is_document(node)) {
        copy_document(copy, original, node, true);
        return;
    }
    xmlNode *twin = node ? dom_copy_node(node, node->doc, true) : NULL;
    if (twin)
        dom_bind(copy, twin);
}

#define NODE_HOOKS \
    .size = sizeof(DomNode), .free = unbind, .holds_external_memory = true, .clone = clone_node, \
    DOM_PROPERTY_HOOKS

const NativeClass native_DOMNode = {NODE_HOOKS};
const NativeClass native_Dom_Node = {NODE_HOOKS};

Value php_DOMNode_cloneNode(Object *self, bool deep)
{
    xmlNode *node = dom_fetch(self);
    if (!node)
        return value_thrown();
    if (xml_is_document(node)) {
        Object *copy = object_new(dom_is_living(self) ? class_Dom_XMLDocument()
                                                      : dom_registered_class(node, class_DOMDocument()));
        copy_document(copy, self, node, deep);
        return value_object(copy);
    }
    xmlNode *copy = dom_copy_node(node, node->doc, deep);
    if (copy && !copy->doc && dom_is_living(self))
        return living_wrap_doctype(copy);
    if (!copy && dom_is_living(self))
        return dom_throw(DOM_NOT_SUPPORTED);
    return copy ? dom_wrap(copy) : value_bool(false);
}

Value php_DOMNode___sleep(Object *self)
{
    return throw_exception(
        "Serialization of '%s' is not allowed, unless serialization methods are implemented in a subclass",
        object_class(self)->name->data);
}

Value php_DOMNode___wakeup(Object *self)
{
    return throw_exception("Unserialization of '%s' is not allowed, unless unserialization methods are "
                           "implemented in a subclass",
                           object_class(self)->name->data);
}

static Class *class_argument(String *name, const Class *base, uint32_t position)
{
    Class *cls = class_lookup_string(name, LOOKUP_AUTOLOAD);
    if (exception_pending() || (cls && class_is_a(cls, base)))
        return cls;
    if (position == 1)
        throw_argument_type_error(1, "must be a class name derived from %s, %s given", base->name->data,
                                  name->data);
    else if (cls)
        throw_argument_error(class_Error(), 2, "must be a class name derived from %s or null, %s given",
                             base->name->data, cls->name->data);
    else
        throw_argument_type_error(2, "must be a valid class name or null, %s given", name->data);
    return NULL;
}

Value php_DOMDocument_registerNodeClass(Object *self, String *base_name, String *extended_name)
{
    Class *base = class_argument(base_name, dom_is_living(self) ? class_Dom_Node() : class_DOMNode(), 1);
    Class *extended = base && extended_name ? class_argument(extended_name, base, 2) : base;
    if (!extended)
        return value_thrown();
    if (extended->flags & CLASS_ABSTRACT)
        return throw_argument_value_error(base->flags & CLASS_ABSTRACT ? 1 : 2,
                                          "must not be an abstract class");
    const xmlNode *node = class_initialize(extended) ? dom_fetch(self) : NULL;
    if (node)
        map_set_word(&xml_document_of(node)->node_classes, (uintptr_t)base, extended);
    return value_bool(true);
}

/* DOMNameSpaceNode */

static void free_namespace(Object *object)
{
    DomNamespace old = *NATIVE_STATE(DomNamespace, object);
    *NATIVE_STATE(DomNamespace, object) = (DomNamespace){0};
    value_release(old.prefix);
    value_release(old.uri);
    if (old.element)
        object_release(old.element);
}

static void clone_namespace(Object *copy, Object *original)
{
    const DomNamespace *state = NATIVE_STATE(DomNamespace, original);
    if (state->element)
        *NATIVE_STATE(DomNamespace, copy) = (DomNamespace){
            object_retain(state->element), value_retain(state->prefix), value_retain(state->uri)};
}

static void visit_namespace(Object *object, ChildVisitor *visit, void *data)
{
    Object *element = NATIVE_STATE(DomNamespace, object)->element;
    if (element)
        visit(value_object(element), data);
}

const NativeClass native_DOMNameSpaceNode = {
    .size = sizeof(DomNamespace),
    .free = free_namespace,
    .clone = clone_namespace,
    .children = visit_namespace,
    DOM_PROPERTY_HOOKS,
};

Value dom_wrap_namespace(xmlNode *element, const xmlNs *declaration)
{
    Object *owner = dom_wrap(element).object;
    Object *object = object_new(class_DOMNameSpaceNode());
    *NATIVE_STATE(DomNamespace, object) =
        (DomNamespace){owner, xml_string_or_null(declaration->prefix), xml_string_or_null(declaration->href)};
    return value_object(object);
}
