/* XMLReader: a cursor over a document that is read piece by piece. */
#include "ext/dom/dom.h"
#include "ext/libxml/schema.h"
#include "ext/xmlreader/xmlreader.stub.h"
#include "vm/builtin/call.h"
#include "vm/object/property.h"

typedef struct Reader {
    xmlTextReader *reader;
    String *source;       /* the text that it reads; or NULL */
    xmlRelaxNG *relax_ng; /* or NULL */
    bool is_busy;         /* a stream's PHP code may be running on its behalf */
} Reader;

static Reader *reader_of(Object *object)
{
    return NATIVE_STATE(Reader, object);
}

static void close_reader(Reader old)
{
    if (old.reader)
        xml2.xmlFreeTextReader(old.reader);
    if (old.relax_ng)
        xml2.xmlRelaxNGFree(old.relax_ng);
    string_release_nullable(old.source);
    shield_resume();
}

static void replace_reader(Object *object, Reader opened)
{
    Reader old = *reader_of(object);
    *reader_of(object) = opened;
    close_reader(old);
}

static void free_reader(Object *object)
{
    replace_reader(object, (Reader){0});
}

static bool check_idle(Object *self)
{
    if (reader_of(self)->is_busy)
        throw_plain_error("An XMLReader cannot be used by the code that it is reading through");
    return !reader_of(self)->is_busy;
}

/* NULL if it is not open, or if it threw. The library's functions take NULL for an error. */
static xmlTextReader *cursor(Object *self)
{
    return reader_of(self)->reader && check_idle(self) ? reader_of(self)->reader : NULL;
}

/* These two go around calls that may read on. */
static xmlTextReader *begin(Object *self)
{
    xmlTextReader *reader = cursor(self);
    if (reader)
        reader_of(self)->is_busy = true;
    return reader;
}

static Value end(Object *self, Value result)
{
    reader_of(self)->is_busy = false;
    xml_report_errors();
    return result;
}

static Value unless_thrown(const char *message)
{
    return exception_pending() ? value_thrown() : throw_plain_error("%s", message);
}

/* Properties */

typedef struct ReaderProperty {
    const char *name;
    ValueType type;
    int (**read_number)(xmlTextReader *reader);
    const xmlChar *(**read_text)(xmlTextReader *reader);
} ReaderProperty;

static const ReaderProperty reader_properties[] = {
    {"attributeCount", TYPE_INT, &xml2.xmlTextReaderAttributeCount},
    {"baseURI", TYPE_STRING, NULL, &xml2.xmlTextReaderConstBaseUri},
    {"depth", TYPE_INT, &xml2.xmlTextReaderDepth},
    {"hasAttributes", TYPE_BOOL, &xml2.xmlTextReaderHasAttributes},
    {"hasValue", TYPE_BOOL, &xml2.xmlTextReaderHasValue},
    {"isDefault", TYPE_BOOL, &xml2.xmlTextReaderIsDefault},
    {"isEmptyElement", TYPE_BOOL, &xml2.xmlTextReaderIsEmptyElement},
    {"localName", TYPE_STRING, NULL, &xml2.xmlTextReaderConstLocalName},
    {"name", TYPE_STRING, NULL, &xml2.xmlTextReaderConstName},
    {"namespaceURI", TYPE_STRING, NULL, &xml2.xmlTextReaderConstNamespaceUri},
    {"nodeType", TYPE_INT, &xml2.xmlTextReaderNodeType},
    {"prefix", TYPE_STRING, NULL, &xml2.xmlTextReaderConstPrefix},
    {"value", TYPE_STRING, NULL, &xml2.xmlTextReaderConstValue},
    {"xmlLang", TYPE_STRING, NULL, &xml2.xmlTextReaderConstXmlLang},
};

/* The table is in the order of the declarations. */
static const ReaderProperty *find_property(String *name)
{
    const Class *cls = class_XMLReader();
    const Property *property = class_find_property(cls, name);
    return property ? &reader_properties[property->decl - cls->decl->properties] : NULL;
}

/* UNDEF if the library has no answer. */
static Value read_property(Object *object, const ReaderProperty *property)
{
    xmlTextReader *reader = cursor(object);
    if (property->read_text)
        return xml_string(reader ? (*property->read_text)(reader) : NULL);
    int number = reader ? (*property->read_number)(reader) : 0;
    if (number == -1)
        return value_undef();
    return property->type == TYPE_BOOL ? value_bool(number) : value_int(number);
}

static Value get_property(Object *object, String *name, Access access)
{
    const ReaderProperty *property = find_property(name);
    Value value = property ? read_property(object, property) : value_undef();
    if (property && value.type == TYPE_UNDEF)
        return unless_thrown("Failed to read property because no XML data has been read yet");
    return value;
}

static bool set_property(Object *object, String *name, Value value)
{
    if (find_property(name))
        throw_readonly_change(object_class(object), name->data);
    return find_property(name);
}

static bool has_property(Object *object, String *name, PresenceTest test, bool *answer)
{
    Value value = test == PRESENCE_EXISTS ? value_bool(true) : get_property(object, name, ACCESS_QUIET);
    *answer = !value_is_thrown(value) && (test != PRESENCE_NOT_EMPTY || value_to_bool(value));
    value_release(value);
    return find_property(name);
}

static bool unset_property(Object *object, String *name)
{
    if (find_property(name))
        throw_plain_error("Cannot unset %s::$%s", object_class(object)->name->data, name->data);
    return find_property(name);
}

static Array *list_properties(Object *object, PropertyPurpose purpose)
{
    if (purpose != PURPOSE_DEBUG || object_class(object)->special[METHOD_DEBUG_INFO] ||
        reader_of(object)->is_busy)
        return NULL;
    Array *table = object_plain_properties(object);
    for (size_t i = 0; i < COUNT_OF(reader_properties); i++) {
        Value value = read_property(object, &reader_properties[i]);
        if (value.type != TYPE_UNDEF)
            array_set_span(&table, span_of(reader_properties[i].name), value);
    }
    return table;
}

const NativeClass native_XMLReader = {
    .size = sizeof(Reader),
    .free = free_reader,
    .holds_external_memory = true,
    .get_property = get_property,
    .set_property = set_property,
    .has_property = has_property,
    .unset_property = unset_property,
    .properties = list_properties,
};

/* Opening */

static bool check_opening(const String *source, const String *encoding)
{
    if (source && !source->length)
        throw_empty_argument(1);
    if (exception_pending() || !xml_start())
        return false;
    xmlCharEncodingHandler *converter = encoding ? xml2.xmlFindCharEncodingHandler(encoding->data) : NULL;
    if (converter)
        xml2.xmlCharEncCloseFunc(converter);
    else if (encoding)
        throw_argument_value_error(2, "must be a valid character encoding");
    return converter || !encoding;
}

static const char *chars_or_null(const String *string)
{
    return string ? string->data : NULL;
}

/* The entity loader cannot see a reader's options, so those that would call on it go instead. */
static int reader_options(int64_t flags)
{
    int loading = XML_PARSE_NOENT | XML_PARSE_DTDLOAD | XML_PARSE_DTDATTR | XML_PARSE_DTDVALID;
    return (int)(flags & XML_OPTION_NO_EXTERNAL_ENTITIES ? flags & ~loading : flags);
}

static Reader open_uri(String *uri, const String *encoding, int64_t flags)
{
    if (!check_opening(uri, encoding))
        return (Reader){0};
    String *path = xml_resolve_path(uri);
    xmlTextReader *reader = xml2.xmlReaderForFile(path->data, chars_or_null(encoding), reader_options(flags));
    string_release(path);
    return (Reader){reader};
}

static Reader open_string(String *source, const String *encoding, int64_t flags)
{
    if (!check_opening(source, encoding) || source->length > INT_MAX)
        return (Reader){0};
    xmlChar *base = xml_base_directory();
    xmlTextReader *reader = xml2.xmlReaderForMemory(source->data, (int)source->length, (const char *)base,
                                                    chars_or_null(encoding), reader_options(flags));
    xml_free(base);
    return (Reader){reader, string_retain(source)};
}

/* For open and XML, which are static and yet serve an object that they are called on. Takes the reader. */
static Value give_to_receiver(Class *called, Reader opened, const char *complaint)
{
    Object *receiver = builtin_receiver();
    Object *object = NULL;
    if (opened.reader && !exception_pending())
        object = !receiver ? object_new(called) : check_idle(receiver) ? receiver : NULL;
    if (object) {
        replace_reader(object, opened);
        xml_report_errors();
        return receiver ? value_bool(true) : value_object(object);
    }
    close_reader(opened);
    if (xml_report_errors())
        builtin_warning("%s", complaint);
    return value_bool(false);
}

/* Takes the reader. */
static Value give_to_new(Class *called, Reader opened, const char *complaint)
{
    XmlGuard *guard = XML_GUARD(xml2.xmlFreeTextReader, opened.reader);
    Object *object = xml_report_errors() && opened.reader ? object_construct(called, NULL, 0) : NULL;
    xml_guard_dismiss(guard);
    if (object && check_idle(object)) {
        replace_reader(object, opened);
        return value_object(object);
    }
    if (object)
        object_release(object);
    close_reader(opened);
    return unless_thrown(complaint);
}

Value php_XMLReader_open(Class *called, String *uri, String *encoding, int64_t flags)
{
    return give_to_receiver(called, open_uri(uri, encoding, flags), "Unable to open source data");
}

Value php_XMLReader_fromUri(Class *called, String *uri, String *encoding, int64_t flags)
{
    return give_to_new(called, open_uri(uri, encoding, flags), "Unable to open source data");
}

Value php_XMLReader_XML(Class *called, String *source, String *encoding, int64_t flags)
{
    return give_to_receiver(called, open_string(source, encoding, flags), "Unable to load source data");
}

Value php_XMLReader_fromString(Class *called, String *source, String *encoding, int64_t flags)
{
    return give_to_new(called, open_string(source, encoding, flags), "Unable to load source data");
}

Value php_XMLReader_fromStream(Class *called, Resource *stream, String *encoding, int64_t flags, String *uri)
{
    if (!stream_of_argument(stream, 1) || !check_opening(NULL, encoding))
        return value_thrown();
    xmlTextReader *reader =
        xml2.xmlReaderForIO(xml_stream_read, xml_stream_close, resource_retain(stream), chars_or_null(uri),
                            chars_or_null(encoding), reader_options(flags));
    return give_to_new(called, (Reader){reader}, "Could not construct libxml reader");
}

Value php_XMLReader_close(Object *self)
{
    if (check_idle(self))
        free_reader(self);
    return value_bool(true);
}

/* Moving on */

Value php_XMLReader_read(Object *self)
{
    xmlTextReader *reader = begin(self);
    if (!reader)
        return unless_thrown("Data must be loaded before reading");
    return end(self, value_bool(xml2.xmlTextReaderRead(reader) == 1));
}

Value php_XMLReader_next(Object *self, String *name)
{
    xmlTextReader *reader = begin(self);
    if (!reader)
        return unless_thrown("Data must be loaded before reading");
    int status;
    do
        status = xml2.xmlTextReaderNext(reader);
    while (status == 1 && name && !xml_equal(xml2.xmlTextReaderConstLocalName(reader), xml_of(name)));
    return end(self, value_bool(status == 1));
}

static Value read_text(Object *self, xmlChar *(*read)(xmlTextReader *reader))
{
    xmlTextReader *reader = begin(self);
    return reader ? end(self, xml_take_string(read(reader))) : value_string(string_empty());
}

Value php_XMLReader_readInnerXml(Object *self)
{
    return read_text(self, xml2.xmlTextReaderReadInnerXml);
}

Value php_XMLReader_readOuterXml(Object *self)
{
    return read_text(self, xml2.xmlTextReaderReadOuterXml);
}

Value php_XMLReader_readString(Object *self)
{
    return read_text(self, xml2.xmlTextReaderReadString);
}

Value php_XMLReader_expand(Object *self, Object *base)
{
    xmlTextReader *reader = !base || dom_fetch(base) ? begin(self) : NULL;
    if (!reader)
        return unless_thrown("Data must be loaded before expanding");
    xmlNode *node = xml2.xmlTextReaderExpand(reader);
    const xmlNode *base_node = base && !exception_pending() ? dom_fetch(base) : NULL;
    xmlNode *copy = node && !exception_pending()
                        ? xml2.xmlDocCopyNode(node, base_node ? base_node->doc : NULL, true)
                        : NULL;
    Value result = end(self, copy ? dom_wrap(copy) : value_bool(false));
    if (!copy && !exception_pending())
        builtin_diagnostic(node ? E_NOTICE : E_WARNING,
                           node ? "Cannot expand this node type" : "An Error Occurred while expanding");
    return result;
}

/* Attributes */

/* As `cursor`, after checking that names are not empty. `second` may be NULL. */
static xmlTextReader *cursor_for(Object *self, const String *first, const String *second)
{
    if (first->length && (!second || second->length))
        return cursor(self);
    throw_empty_argument(first->length ? 2 : 1);
    return NULL;
}

static int small_index(int64_t index)
{
    return index == (int)index ? (int)index : INT_MAX;
}

Value php_XMLReader_getAttribute(Object *self, String *name)
{
    xmlTextReader *reader = cursor_for(self, name, NULL);
    return xml_take_string_or_null(reader ? xml2.xmlTextReaderGetAttribute(reader, xml_of(name)) : NULL);
}

Value php_XMLReader_getAttributeNo(Object *self, int64_t index)
{
    xmlTextReader *reader = cursor(self);
    return xml_take_string_or_null(reader ? xml2.xmlTextReaderGetAttributeNo(reader, small_index(index))
                                          : NULL);
}

Value php_XMLReader_getAttributeNs(Object *self, String *name, String *uri)
{
    xmlTextReader *reader = cursor_for(self, name, uri);
    return xml_take_string_or_null(
        reader ? xml2.xmlTextReaderGetAttributeNs(reader, xml_of(name), xml_of(uri)) : NULL);
}

Value php_XMLReader_moveToAttribute(Object *self, String *name)
{
    xmlTextReader *reader = cursor_for(self, name, NULL);
    return value_bool(reader && xml2.xmlTextReaderMoveToAttribute(reader, xml_of(name)) == 1);
}

Value php_XMLReader_moveToAttributeNo(Object *self, int64_t index)
{
    xmlTextReader *reader = cursor(self);
    return value_bool(reader && xml2.xmlTextReaderMoveToAttributeNo(reader, small_index(index)) == 1);
}

Value php_XMLReader_moveToAttributeNs(Object *self, String *name, String *uri)
{
    xmlTextReader *reader = cursor_for(self, name, uri);
    return value_bool(reader && xml2.xmlTextReaderMoveToAttributeNs(reader, xml_of(name), xml_of(uri)) == 1);
}

Value php_XMLReader_moveToElement(Object *self)
{
    xmlTextReader *reader = cursor(self);
    return value_bool(reader && xml2.xmlTextReaderMoveToElement(reader) == 1);
}

Value php_XMLReader_moveToFirstAttribute(Object *self)
{
    xmlTextReader *reader = cursor(self);
    return value_bool(reader && xml2.xmlTextReaderMoveToFirstAttribute(reader) == 1);
}

Value php_XMLReader_moveToNextAttribute(Object *self)
{
    xmlTextReader *reader = cursor(self);
    return value_bool(reader && xml2.xmlTextReaderMoveToNextAttribute(reader) == 1);
}

Value php_XMLReader_lookupNamespace(Object *self, String *prefix)
{
    xmlTextReader *reader = cursor_for(self, prefix, NULL);
    return xml_take_string_or_null(reader ? xml2.xmlTextReaderLookupNamespace(reader, xml_of(prefix)) : NULL);
}

/* Options and validation */

Value php_XMLReader_isValid(Object *self)
{
    xmlTextReader *reader = cursor(self);
    return value_bool(reader && xml2.xmlTextReaderIsValid(reader) == 1);
}

static Value parser_property_result(const xmlTextReader *reader, int status, bool answer)
{
    if (!reader)
        return unless_thrown("Cannot access parser properties before loading data");
    return status == -1 ? throw_argument_value_error(1, "must be a valid parser property")
                        : value_bool(answer);
}

Value php_XMLReader_getParserProperty(Object *self, int64_t property)
{
    xmlTextReader *reader = cursor(self);
    int status = reader ? xml2.xmlTextReaderGetParserProp(reader, small_index(property)) : -1;
    return parser_property_result(reader, status, status);
}

Value php_XMLReader_setParserProperty(Object *self, int64_t property, bool value)
{
    xmlTextReader *reader = cursor(self);
    int status = reader ? xml2.xmlTextReaderSetParserProp(reader, small_index(property), value) : -1;
    return parser_property_result(reader, status, true);
}

static Value schema_result(Object *self, bool is_set)
{
    end(self, value_null());
    if (!is_set && !exception_pending())
        builtin_warning("Schema contains errors");
    return value_bool(is_set);
}

Value php_XMLReader_setSchema(Object *self, String *filename)
{
    if (filename && !filename->length)
        return throw_empty_argument(1);
    xmlTextReader *reader = begin(self);
    if (!reader)
        return unless_thrown("Schema must be set prior to reading");
    return schema_result(self, xml2.xmlTextReaderSchemaValidate(reader, chars_or_null(filename)) == 0);
}

static Value set_relax_ng(Object *self, String *source, bool is_file)
{
    if (source && !source->length)
        return throw_empty_argument(1);
    xmlTextReader *reader = begin(self);
    if (exception_pending())
        return value_thrown();
    xmlRelaxNG *schema = reader && source ? xml_compile_relax_ng(source, is_file) : NULL;
    bool is_set = reader && (schema || !source) && xml2.xmlTextReaderRelaxNGSetSchema(reader, schema) == 0;
    xmlRelaxNG *unused = is_set ? reader_of(self)->relax_ng : schema;
    if (is_set)
        reader_of(self)->relax_ng = schema;
    close_reader((Reader){.relax_ng = unused});
    return schema_result(self, is_set);
}

Value php_XMLReader_setRelaxNGSchema(Object *self, String *filename)
{
    return set_relax_ng(self, filename, true);
}

Value php_XMLReader_setRelaxNGSchemaSource(Object *self, String *source)
{
    return set_relax_ng(self, source, false);
}
