/* Validation and XInclude, in which the library works on a document and may open files meanwhile. */
#include "ext/dom/dom.h"
#include "ext/dom/living/living.h"
#include "ext/libxml/schema.h"

enum { SCHEMA_CREATES_DEFAULTS = 1 };

static void unlock(void *handle)
{
    ((XmlDocument *)handle)->is_locked = false;
    xml_release(handle);
}

/* Keeps the document alive, and PHP code away from it, until the guard ends. */
static XmlGuard *lock(xmlDoc *tree)
{
    XmlHandle *handle = xml_hold((xmlNode *)tree);
    ((XmlDocument *)handle)->is_locked = true;
    return xml_guard(unlock, handle);
}

Value php_DOMDocument_validate(Object *self)
{
    xmlDoc *tree = (xmlDoc *)dom_fetch(self);
    if (!tree)
        return value_thrown();
    XmlGuard *locked = lock(tree);
    xmlValidCtxt *validator = xml2.xmlNewValidCtxt();
    validator->error = validator->warning = xml_queue_error;
    XmlGuard *declarations = living_lend_declarations(tree);
    bool is_valid = xml2.xmlValidateDocument(validator, tree);
    xml_guard_end(declarations);
    xml_note_foreign_change(tree);
    xml2.xmlFreeValidCtxt(validator);
    xml_guard_end(locked);
    xml_report_errors();
    return value_bool(is_valid);
}

static bool check_source(const String *source, bool is_file)
{
    if (!source->length)
        throw_argument_value_error(1, "must not be empty");
    else if (is_file && string_has_nul(source))
        throw_argument_value_error(1, "must not contain any null bytes");
    return !exception_pending() && xml_start();
}

/* The document to validate; NULL after a failure. */
static xmlDoc *tree_for_schema(Object *self, bool is_compiled, const char *kind)
{
    if (xml_report_errors() && !is_compiled)
        builtin_warning("Invalid %s", kind);
    return is_compiled && !exception_pending() ? (xmlDoc *)dom_fetch(self) : NULL;
}

static Value validate_by_schema(Object *self, String *source, bool is_file, int64_t flags)
{
    if (!check_source(source, is_file))
        return value_thrown();
    xmlSchema *schema = xml_compile_schema(source, is_file);
    XmlGuard *guard = XML_GUARD(xml2.xmlSchemaFree, schema);
    xmlDoc *tree = tree_for_schema(self, schema, "Schema");
    bool is_valid = false;
    if (tree) {
        xmlSchemaValidCtxt *validator = xml2.xmlSchemaNewValidCtxt(schema);
        xml2.xmlSchemaSetValidOptions(validator,
                                      flags & SCHEMA_CREATES_DEFAULTS ? XML_SCHEMA_VAL_VC_I_CREATE : 0);
        xml2.xmlSchemaSetValidErrors(validator, xml_queue_error, xml_queue_error, NULL);
        XmlGuard *declarations = living_lend_declarations(tree);
        is_valid = xml2.xmlSchemaValidateDoc(validator, tree) == 0;
        xml_guard_end(declarations);
        xml2.xmlSchemaFreeValidCtxt(validator);
        xml_note_foreign_change(tree);
    }
    xml_guard_end(guard);
    xml_report_errors();
    return value_bool(is_valid);
}

static Value validate_by_relax_ng(Object *self, String *source, bool is_file)
{
    if (!check_source(source, is_file))
        return value_thrown();
    xmlRelaxNG *schema = xml_compile_relax_ng(source, is_file);
    XmlGuard *guard = XML_GUARD(xml2.xmlRelaxNGFree, schema);
    xmlDoc *tree = tree_for_schema(self, schema, "RelaxNG");
    bool is_valid = false;
    if (tree) {
        xmlRelaxNGValidCtxt *validator = xml2.xmlRelaxNGNewValidCtxt(schema);
        xml2.xmlRelaxNGSetValidErrors(validator, xml_queue_error, xml_queue_error, NULL);
        XmlGuard *declarations = living_lend_declarations(tree);
        is_valid = xml2.xmlRelaxNGValidateDoc(validator, tree) == 0;
        xml_guard_end(declarations);
        xml2.xmlRelaxNGFreeValidCtxt(validator);
    }
    xml_guard_end(guard);
    xml_report_errors();
    return value_bool(is_valid);
}

Value php_DOMDocument_schemaValidate(Object *self, String *filename, int64_t flags)
{
    return validate_by_schema(self, filename, true, flags);
}

Value php_DOMDocument_schemaValidateSource(Object *self, String *source, int64_t flags)
{
    return validate_by_schema(self, source, false, flags);
}

Value php_DOMDocument_relaxNGValidate(Object *self, String *filename)
{
    return validate_by_relax_ng(self, filename, true);
}

Value php_DOMDocument_relaxNGValidateSource(Object *self, String *source)
{
    return validate_by_relax_ng(self, source, false);
}

/* XInclude */

static bool is_inclusion(const xmlNode *node)
{
    return node->type == XML_ELEMENT_NODE && node->ns && xml_equal(node->name, XINCLUDE_NODE) &&
           (xml_equal(node->ns->href, XINCLUDE_NS) || xml_equal(node->ns->href, XINCLUDE_OLD_NS));
}

/* The library frees what it replaces, so it gets copies, which no object stands for. */
static void substitute_inclusions(xmlNode *document)
{
    for (xmlNode *node = document; node;) {
        if (!is_inclusion(node)) {
            node = xml_next_node(node, document);
            continue;
        }
        xmlNode *copy = dom_copy_node(node, node->doc, true);
        xml_link(node->parent, copy, node);
        xml_discard(node);
        dom_reconcile_namespaces(copy);
        node = xml_next_after_subtree(copy, document);
    }
}

Value php_DOMDocument_xinclude(Object *self, int64_t options)
{
    if (options != (int)options) {
        builtin_warning("Invalid flags");
        return value_bool(false);
    }
    xmlNode *document = dom_fetch(self);
    if (!document)
        return value_thrown();
    if (xml_is_frozen())
        return throw_plain_error("Inclusions cannot be processed during an XPath query");
    substitute_inclusions(document);
    XmlGuard *locked = lock(document->doc);
    int count = xml2.xmlXIncludeProcessFlags(document->doc, (int)options | XML_PARSE_NOXINCNODE);
    xml_note_foreign_change(document->doc);
    if (xml_is_living(document))
        living_convert(document);
    xml_guard_end(locked);
    xml_report_errors();
    return count ? value_int(count) : value_bool(false);
}
