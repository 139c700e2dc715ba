/* libxml2's files are PHP's streams, and its external entities come from the script's loader. */
#include "ext/libxml/libxml.stub.h"
#include "ext/libxml/state.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/request/environment.h"

#include <strings.h>

static Stream *usable_stream(const Resource *resource)
{
    return xml_may_call_back() && resource->kind == &stream_kind ? resource->data : NULL;
}

static int read_stream(void *resource, char *bytes, int count)
{
    Stream *stream = usable_stream(resource);
    String *piece = stream ? stream_read(stream, (size_t)count) : NULL;
    if (!piece)
        return stream ? -1 : 0;
    int length = (int)piece->length;
    memcpy(bytes, piece->data, piece->length);
    string_release(piece);
    return length;
}

static int write_stream(void *resource, const char *bytes, int count)
{
    /* A writer that an exception unwinds still owes its last bytes. */
    Object *pending = exception_take();
    Stream *stream = usable_stream(resource);
    ssize_t written = stream ? stream_write(stream, (Span){bytes, (size_t)count}) : -1;
    exception_restore(pending);
    return (int)written;
}

int xml_stream_read(void *resource, char *bytes, int count)
{
    volatile int length = -1;
    SHIELDED(length = read_stream(resource, bytes, count));
    return length;
}

int xml_stream_write(void *resource, const char *bytes, int count)
{
    volatile int length = -1;
    SHIELDED(length = write_stream(resource, bytes, count));
    return length;
}

int xml_stream_close(void *resource)
{
    SHIELDED(resource_release(resource));
    return 0;
}

/* The path that a URI means; NULL after a warning. */
static String *path_of_uri(const char *uri, bool is_for_reading)
{
    if (strstr(uri, "%00")) {
        raise_warning("URI must not contain percent-encoded NUL bytes");
        return NULL;
    }
    xmlURI *parsed = xml2.xmlParseURI(uri);
    bool is_escaped = parsed && (parsed->scheme ? strcmp(parsed->scheme, "file") == 0 : is_for_reading);
    xml2.xmlFreeURI(parsed);
    return is_escaped ? xml_take_string((xmlChar *)xml2.xmlURIUnescapeString(uri, 0, NULL)).string
                      : string_from_chars(uri);
}

/* The library tries paths that need not exist, and complains by itself. */
static bool is_known_missing(String *path)
{
    const StreamWrapper *wrapper = wrapper_for(path, false);
    struct stat status;
    return wrapper && wrapper->stat && !path_stat(path, STAT_QUIETLY, &status);
}

static Stream *open_uri(const char *uri, bool is_for_reading)
{
    String *path = xml_may_call_back() ? path_of_uri(uri, is_for_reading) : NULL;
    if (!path)
        return NULL;
    Stream *stream = NULL;
    if (!(is_for_reading && is_known_missing(path)) && !exception_pending()) {
        Resource *context = context_of_argument(xml_state()->context);
        if (context) {
            resource_retain(context);
            stream = stream_open(path, is_for_reading ? "rb" : "wb", OPEN_REPORTS_ERRORS, context);
            resource_release(context);
        }
    }
    string_release(path);
    return stream;
}

Stream *xml_open_for_writing(const char *uri)
{
    return open_uri(uri, false);
}

int64_t xml_write_file(const String *uri, String *contents)
{
    Stream *stream = contents ? xml_open_for_writing(uri->data) : NULL;
    int64_t written = stream ? stream_write(stream, string_span(contents)) : -1;
    if (stream)
        stream_release(stream);
    string_release_nullable(contents);
    return written;
}

static Stream *open_for_library(const char *uri, bool is_for_reading)
{
    Stream *volatile stream = NULL;
    if (uri)
        SHIELDED(stream = open_uri(uri, is_for_reading));
    return stream;
}

xmlParserInputBuffer *xml_open_input(const char *uri, xmlCharEncoding encoding)
{
    Stream *stream = xml_state()->is_loading_disabled ? NULL : open_for_library(uri, true);
    return stream ? xml2.xmlParserInputBufferCreateIO(xml_stream_read, xml_stream_close, stream->resource,
                                                      encoding)
                  : NULL;
}

xmlOutputBuffer *xml_open_output(const char *uri, xmlCharEncodingHandler *encoder, int compression)
{
    Stream *stream = open_for_library(uri, false);
    return stream
               ? xml2.xmlOutputBufferCreateIO(xml_stream_write, xml_stream_close, stream->resource, encoder)
               : NULL;
}

String *xml_resolve_path(String *path)
{
    const char *local = path->data;
    if (strncasecmp(local, "file:///", 8) == 0)
        local += strlen("file://");
    else if (strncasecmp(local, "file://localhost/", 17) == 0)
        local += strlen("file://localhost");
    else if (strstr(local, "://") || strncmp(local, "data:", 5) == 0)
        return string_retain(path);
    String *real = real_path(local);
    PathBuffer buffer;
    return real ? real : string_from_chars(system_path(&buffer, local));
}

xmlChar *xml_base_directory(void)
{
    String *directory = working_directory();
    String *base = string_printf("%s%s", directory->data, directory->length > 1 ? "/" : "");
    xmlChar *uri = xml2.xmlCanonicPath(xml_of(base));
    string_release(base);
    return uri;
}

/* Entities */

static Value call_entity_loader(const Callable *loader, const char *url, const char *public_id,
                                const xmlParserCtxt *parser)
{
    Array *context = array_new_hash(4);
    array_set_field(&context, "directory", xml_string_or_null((const xmlChar *)parser->directory));
    array_set_field(&context, "intSubName", xml_string_or_null(parser->intSubName));
    array_set_field(&context, "extSubURI", xml_string_or_null(parser->extSubURI));
    array_set_field(&context, "extSubSystem", xml_string_or_null(parser->extSubSystem));
    Value args[] = {xml_string_or_null((const xmlChar *)public_id), xml_string_or_null((const xmlChar *)url),
                    value_array(context)};
    return callable_call(loader, args, COUNT_OF(args));
}

static xmlParserInput *input_of_resource(Resource *resource, const Callable *loader, xmlParserCtxt *parser)
{
    if (resource->kind != &stream_kind) {
        String *name = callable_name(loader->source);
        throw_type_error(
            "%s(): The user entity loader callback \"%s\" has returned a resource, but it is not a stream",
            running_function_name(), name->data);
        string_release(name);
        return NULL;
    }
    xmlParserInputBuffer *buffer = xml2.xmlParserInputBufferCreateIO(
        xml_stream_read, xml_stream_close, resource_retain(resource), XML_CHAR_ENCODING_NONE);
    return xml2.xmlNewIOInputStream(parser, buffer, XML_CHAR_ENCODING_NONE);
}

static xmlParserInput *load_by_script(const char *url, const char *public_id, xmlParserCtxt *parser)
{
    Callable loader = callable_copy(&xml_state()->entity_loader);
    Value answer = call_entity_loader(&loader, url, public_id, parser);
    xmlParserInput *input = NULL;
    if (answer.type == TYPE_RESOURCE) {
        input = input_of_resource(answer.resource, &loader, parser);
    } else if (answer.type != TYPE_NULL && !value_is_thrown(answer)) {
        String *path = value_to_string(answer);
        input = path ? xml2.xmlNewInputFromFile(parser, path->data) : NULL;
        string_release_nullable(path);
    } else if (public_id) {
        xml_queue_parser_error(parser, "Failed to load external entity \"%s\"\n", public_id);
    } else {
        xml_queue_parser_error(
            parser, "Failed to load external entity because the resolver function returned null\n");
    }
    SHIELDED(value_release(answer)); /* a destructor may run, and the input must reach the library */
    SHIELDED(callable_release(&loader));
    return input;
}

static bool is_network_url(const char *url)
{
    static const char *const schemes[] = {"http://", "https://", "ftp://", "ftps://"};
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        if (strncasecmp(url, schemes[i], strlen(schemes[i])) == 0)
            return true;
    }
    return false;
}

/* The library's own loader is of no use here: its catalogs are shared by all requests. */
static xmlParserInput *load_entity(const char *url, const char *public_id, xmlParserCtxt *parser)
{
    if (!parser || !xml_may_call_back())
        return NULL;
    if (parser->options & XML_OPTION_NO_EXTERNAL_ENTITIES)
        return xml2.xmlNewStringInputStream(parser, XML_TEXT(""));
    if (xml_state()->entity_loader.func)
        return load_by_script(url, public_id, parser);
    if (url && parser->options & XML_PARSE_NONET && is_network_url(url)) {
        xml_queue_error(NULL, "I/O error : Attempt to load network entity %s\n", url);
        return NULL;
    }
    return url ? xml2.xmlNewInputFromFile(parser, url) : NULL;
}

xmlParserInput *xml_load_entity(const char *url, const char *public_id, xmlParserCtxt *parser)
{
    xmlParserInput *volatile input = NULL;
    SHIELDED(input = load_entity(url, public_id, parser));
    return input;
}

Value php_libxml_set_streams_context(Resource *context)
{
    if (!resource_fetch(context, &context_kind))
        return value_thrown();
    Resource *old = xml_state()->context;
    xml_state()->context = resource_retain(context);
    if (old)
        resource_release(old);
    return value_null();
}

Value php_libxml_disable_entity_loader(bool disable)
{
    bool was_disabled = xml_state()->is_loading_disabled;
    xml_state()->is_loading_disabled = disable;
    return value_bool(was_disabled);
}

Value php_libxml_set_external_entity_loader(const Callable *resolver_function)
{
    Callable old = xml_state()->entity_loader;
    xml_state()->entity_loader = resolver_function ? callable_copy(resolver_function) : (Callable){0};
    callable_release(&old);
    return value_bool(true);
}

Value php_libxml_get_external_entity_loader(void)
{
    return value_copy_or_null(xml_state()->entity_loader.source);
}
