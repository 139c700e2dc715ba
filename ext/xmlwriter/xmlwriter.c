/* XMLWriter, and the functions that are its methods under other names. */
#include "ext/libxml/libxml.h"
#include "ext/xmlwriter/xmlwriter.stub.h"

typedef struct Writer {
    xmlTextWriter *writer;
    xmlBuffer *memory; /* NULL if it writes to a stream */
    bool is_busy;      /* a stream's PHP code may be running on its behalf */
} Writer;

static Writer *writer_of(Object *object)
{
    return NATIVE_STATE(Writer, object);
}

static void close_writer(Writer old)
{
    if (old.writer)
        xml2.xmlFreeTextWriter(old.writer);
    if (old.memory)
        xml2.xmlBufferFree(old.memory);
    shield_resume();
}

static void free_writer(Object *object)
{
    Writer old = *writer_of(object);
    *writer_of(object) = (Writer){0};
    close_writer(old);
}

static bool check_idle(Object *self)
{
    if (writer_of(self)->is_busy)
        throw_plain_error("An XMLWriter cannot be used by the stream that it writes to");
    return !writer_of(self)->is_busy;
}

/* The writer, to be followed by `end`; or NULL if it threw. */
static xmlTextWriter *begin(Object *self)
{
    Writer *state = writer_of(self);
    if (!state->writer) {
        throw_plain_error("Invalid or uninitialized XMLWriter object");
        return NULL;
    }
    if (!check_idle(self))
        return NULL;
    state->is_busy = true;
    return state->writer;
}

static xmlTextWriter *begin_named(Object *self, const String *name, uint32_t position, const char *what)
{
    if (!writer_of(self)->writer || xml2.xmlValidateName(xml_of(name), 0) == 0)
        return begin(self);
    throw_argument_value_error(position, "must be a valid %s, \"%s\" given", what, name->data);
    return NULL;
}

static Value end(Object *self, int status)
{
    writer_of(self)->is_busy = false;
    xml_report_errors();
    return value_bool(status != -1);
}

/* Streams close before the objects of a request are freed. */
static void flush_at_destruction(Object *object)
{
    Writer *state = writer_of(object);
    if (state->writer && !state->memory && !state->is_busy)
        end(object, xml2.xmlTextWriterFlush(begin(object)));
}

const NativeClass native_XMLWriter = {
    .size = sizeof(Writer),
    .free = free_writer,
    .holds_external_memory = true,
    .destruct = flush_at_destruction,
};

/* Opening */

static bool install(Object *self, Writer opened)
{
    if (!check_idle(self)) {
        close_writer(opened);
        return false;
    }
    Writer old = *writer_of(self);
    *writer_of(self) = opened;
    close_writer(old);
    return true;
}

static bool open_memory(Object *self)
{
    if (!xml_start())
        return false;
    xmlBuffer *memory = xml2.xmlBufferCreate();
    xml2.xmlBufferSetAllocationScheme(memory, XML_BUFFER_ALLOC_DOUBLEIT);
    return install(self, (Writer){xml2.xmlNewTextWriterMemory(memory, 0), memory});
}

/* Takes the resource. */
static bool open_stream(Object *self, Resource *stream)
{
    xmlOutputBuffer *output = xml2.xmlOutputBufferCreateIO(xml_stream_write, xml_stream_close, stream, NULL);
    return install(self, (Writer){xml2.xmlNewTextWriter(output)});
}

static bool is_in_a_directory(const String *path)
{
    const char *slash = strrchr(path->data, '/');
    if (path->data[0] != '/' || slash == path->data)
        return true;
    String *directory = string_new((Span){path->data, (size_t)(slash - path->data)});
    struct stat status;
    bool exists = stat(directory->data, &status) == 0;
    string_release(directory);
    return exists;
}

static bool open_uri(Object *self, String *uri, bool throws)
{
    if (!uri->length)
        throw_empty_argument(1);
    if (!uri->length || !xml_start())
        return false;
    String *path = xml_resolve_path(uri);
    bool is_resolved = is_in_a_directory(path);
    Stream *stream = is_resolved ? xml_open_for_writing(path->data) : NULL;
    string_release(path);
    if (!is_resolved && throws)
        throw_argument_value_error(1, "must resolve to a valid file path");
    else if (!is_resolved)
        builtin_warning("Unable to resolve file path");
    else if (!stream && throws && !exception_pending())
        throw_plain_error("Could not construct libxml writer");
    return stream && open_stream(self, stream->resource);
}

/* Takes the object, which may be NULL. */
static Value object_if(Object *object, bool is_open)
{
    if (object && !is_open)
        object_release(object);
    return is_open ? value_object(object) : value_bool(false);
}

Value php_xmlwriter_open_uri(String *uri)
{
    Object *object = object_new(class_XMLWriter());
    return object_if(object, open_uri(object, uri, false));
}

Value php_xmlwriter_open_memory(void)
{
    return php_XMLWriter_toMemory(class_XMLWriter());
}

Value php_XMLWriter_openUri(Object *self, String *uri)
{
    return value_bool(open_uri(self, uri, false));
}

Value php_XMLWriter_openMemory(Object *self)
{
    return value_bool(open_memory(self));
}

Value php_XMLWriter_toUri(Class *called, String *uri)
{
    Object *object = object_construct(called, NULL, 0);
    return object_if(object, object && open_uri(object, uri, true));
}

Value php_XMLWriter_toMemory(Class *called)
{
    Object *object = object_construct(called, NULL, 0);
    return object_if(object, object && open_memory(object));
}

Value php_XMLWriter_toStream(Class *called, Resource *stream)
{
    Object *object = stream_of_argument(stream, 1) && xml_start() ? object_construct(called, NULL, 0) : NULL;
    return object_if(object, object && open_stream(object, resource_retain(stream)));
}

Value php_XMLWriter_flush(Object *self, bool empty)
{
    xmlTextWriter *writer = begin(self);
    if (!writer)
        return value_thrown();
    int count = xml2.xmlTextWriterFlush(writer);
    xmlBuffer *memory = writer_of(self)->memory;
    Value result =
        memory ? value_from_span((Span){(const char *)memory->content, memory->use}) : value_int(count);
    if (memory && empty)
        xml2.xmlBufferEmpty(memory);
    end(self, count);
    return result;
}

Value php_XMLWriter_outputMemory(Object *self, bool flush)
{
    const Writer *state = writer_of(self);
    return state->writer && !state->memory ? value_string(string_empty()) : php_XMLWriter_flush(self, flush);
}

/* Writing */

static const char *chars_or_null(const String *string)
{
    return string ? string->data : NULL;
}

Value php_XMLWriter_startDocument(Object *self, String *version, String *encoding, String *standalone)
{
    if (encoding && string_has_nul(encoding))
        return throw_nul_in_argument(running_function()->scope ? 2 : 3);
    xmlTextWriter *writer = begin(self);
    return writer ? end(self,
                        xml2.xmlTextWriterStartDocument(writer, chars_or_null(version),
                                                        chars_or_null(encoding), chars_or_null(standalone)))
                  : value_thrown();
}

Value php_XMLWriter_writeElement(Object *self, String *name, String *content)
{
    xmlTextWriter *writer = begin_named(self, name, 2, "element name");
    if (!writer)
        return value_thrown();
    if (content)
        return end(self, xml2.xmlTextWriterWriteElement(writer, xml_of(name), xml_of(content)));
    return end(self, xml2.xmlTextWriterStartElement(writer, xml_of(name)) == -1
                         ? -1
                         : xml2.xmlTextWriterEndElement(writer));
}

Value php_XMLWriter_writeElementNs(Object *self, String *prefix, String *name, String *uri, String *content)
{
    xmlTextWriter *writer = begin_named(self, name, 3, "element name");
    if (!writer)
        return value_thrown();
    if (content)
        return end(self, xml2.xmlTextWriterWriteElementNS(writer, xml_of(prefix), xml_of(name), xml_of(uri),
                                                          xml_of(content)));
    return end(self, xml2.xmlTextWriterStartElementNS(writer, xml_of(prefix), xml_of(name), xml_of(uri)) == -1
                         ? -1
                         : xml2.xmlTextWriterEndElement(writer));
}

Value php_XMLWriter_setIndent(Object *self, bool enable)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterSetIndent(writer, enable)) : value_thrown();
}

Value php_XMLWriter_setIndentString(Object *self, String *indentation)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterSetIndentString(writer, xml_of(indentation)))
                  : value_thrown();
}

Value php_XMLWriter_startComment(Object *self)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterStartComment(writer)) : value_thrown();
}

Value php_XMLWriter_endComment(Object *self)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterEndComment(writer)) : value_thrown();
}

Value php_XMLWriter_writeComment(Object *self, String *content)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterWriteComment(writer, xml_of(content))) : value_thrown();
}

Value php_XMLWriter_startAttribute(Object *self, String *name)
{
    xmlTextWriter *writer = begin_named(self, name, 2, "attribute name");
    return writer ? end(self, xml2.xmlTextWriterStartAttribute(writer, xml_of(name))) : value_thrown();
}

Value php_XMLWriter_endAttribute(Object *self)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterEndAttribute(writer)) : value_thrown();
}

Value php_XMLWriter_writeAttribute(Object *self, String *name, String *value)
{
    xmlTextWriter *writer = begin_named(self, name, 2, "attribute name");
    return writer ? end(self, xml2.xmlTextWriterWriteAttribute(writer, xml_of(name), xml_of(value)))
                  : value_thrown();
}

Value php_XMLWriter_startAttributeNs(Object *self, String *prefix, String *name, String *uri)
{
    xmlTextWriter *writer = begin_named(self, name, 3, "attribute name");
    return writer ? end(self,
                        xml2.xmlTextWriterStartAttributeNS(writer, xml_of(prefix), xml_of(name), xml_of(uri)))
                  : value_thrown();
}

Value php_XMLWriter_writeAttributeNs(Object *self, String *prefix, String *name, String *uri, String *value)
{
    xmlTextWriter *writer = begin_named(self, name, 3, "attribute name");
    return writer ? end(self, xml2.xmlTextWriterWriteAttributeNS(writer, xml_of(prefix), xml_of(name),
                                                                 xml_of(uri), xml_of(value)))
                  : value_thrown();
}

Value php_XMLWriter_startElement(Object *self, String *name)
{
    xmlTextWriter *writer = begin_named(self, name, 2, "element name");
    return writer ? end(self, xml2.xmlTextWriterStartElement(writer, xml_of(name))) : value_thrown();
}

Value php_XMLWriter_startElementNs(Object *self, String *prefix, String *name, String *uri)
{
    xmlTextWriter *writer = begin_named(self, name, 3, "element name");
    return writer ? end(self,
                        xml2.xmlTextWriterStartElementNS(writer, xml_of(prefix), xml_of(name), xml_of(uri)))
                  : value_thrown();
}

Value php_XMLWriter_endElement(Object *self)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterEndElement(writer)) : value_thrown();
}

Value php_XMLWriter_fullEndElement(Object *self)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterFullEndElement(writer)) : value_thrown();
}

Value php_XMLWriter_startPi(Object *self, String *target)
{
    xmlTextWriter *writer = begin_named(self, target, 2, "PI target");
    return writer ? end(self, xml2.xmlTextWriterStartPI(writer, xml_of(target))) : value_thrown();
}

Value php_XMLWriter_endPi(Object *self)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterEndPI(writer)) : value_thrown();
}

Value php_XMLWriter_writePi(Object *self, String *target, String *content)
{
    xmlTextWriter *writer = begin_named(self, target, 2, "PI target");
    return writer ? end(self, xml2.xmlTextWriterWritePI(writer, xml_of(target), xml_of(content)))
                  : value_thrown();
}

Value php_XMLWriter_startCdata(Object *self)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterStartCDATA(writer)) : value_thrown();
}

Value php_XMLWriter_endCdata(Object *self)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterEndCDATA(writer)) : value_thrown();
}

Value php_XMLWriter_writeCdata(Object *self, String *content)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterWriteCDATA(writer, xml_of(content))) : value_thrown();
}

Value php_XMLWriter_text(Object *self, String *content)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterWriteString(writer, xml_of(content))) : value_thrown();
}

Value php_XMLWriter_writeRaw(Object *self, String *content)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterWriteRaw(writer, xml_of(content))) : value_thrown();
}

Value php_XMLWriter_endDocument(Object *self)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterEndDocument(writer)) : value_thrown();
}

Value php_XMLWriter_startDtd(Object *self, String *name, String *public_id, String *system_id)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterStartDTD(writer, xml_of(name), xml_of(public_id),
                                                         xml_of(system_id)))
                  : value_thrown();
}

Value php_XMLWriter_endDtd(Object *self)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterEndDTD(writer)) : value_thrown();
}

Value php_XMLWriter_writeDtd(Object *self, String *name, String *public_id, String *system_id,
                             String *content)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterWriteDTD(writer, xml_of(name), xml_of(public_id),
                                                         xml_of(system_id), xml_of(content)))
                  : value_thrown();
}

Value php_XMLWriter_startDtdElement(Object *self, String *name)
{
    xmlTextWriter *writer = begin_named(self, name, 2, "element name");
    return writer ? end(self, xml2.xmlTextWriterStartDTDElement(writer, xml_of(name))) : value_thrown();
}

Value php_XMLWriter_endDtdElement(Object *self)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterEndDTDElement(writer)) : value_thrown();
}

Value php_XMLWriter_writeDtdElement(Object *self, String *name, String *content)
{
    xmlTextWriter *writer = begin_named(self, name, 2, "element name");
    return writer ? end(self, xml2.xmlTextWriterWriteDTDElement(writer, xml_of(name), xml_of(content)))
                  : value_thrown();
}

Value php_XMLWriter_startDtdAttlist(Object *self, String *name)
{
    xmlTextWriter *writer = begin_named(self, name, 2, "element name");
    return writer ? end(self, xml2.xmlTextWriterStartDTDAttlist(writer, xml_of(name))) : value_thrown();
}

Value php_XMLWriter_endDtdAttlist(Object *self)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterEndDTDAttlist(writer)) : value_thrown();
}

Value php_XMLWriter_writeDtdAttlist(Object *self, String *name, String *content)
{
    xmlTextWriter *writer = begin_named(self, name, 2, "element name");
    return writer ? end(self, xml2.xmlTextWriterWriteDTDAttlist(writer, xml_of(name), xml_of(content)))
                  : value_thrown();
}

Value php_XMLWriter_endDtdEntity(Object *self)
{
    xmlTextWriter *writer = begin(self);
    return writer ? end(self, xml2.xmlTextWriterEndDTDEntity(writer)) : value_thrown();
}

Value php_XMLWriter_startDtdEntity(Object *self, String *name, bool is_parameter)
{
    xmlTextWriter *writer = begin_named(self, name, 2, "attribute name");
    return writer ? end(self, xml2.xmlTextWriterStartDTDEntity(writer, is_parameter, xml_of(name)))
                  : value_thrown();
}

Value php_XMLWriter_writeDtdEntity(Object *self, String *name, String *content, bool is_parameter,
                                   String *public_id, String *system_id, String *notation)
{
    xmlTextWriter *writer = begin_named(self, name, 2, "element name");
    return writer ? end(self, xml2.xmlTextWriterWriteDTDEntity(writer, is_parameter, xml_of(name),
                                                               xml_of(public_id), xml_of(system_id),
                                                               xml_of(notation), xml_of(content)))
                  : value_thrown();
}
