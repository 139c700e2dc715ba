/* Forms with files: CURLFile, CURLStringFile, and arrays as CURLOPT_POSTFIELDS. */
#include "ext/curl/curl.h"
#include "ext/curl/form.stub.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/object/property.h"
#include "vm/request/environment.h"

#include <stdio.h>

enum { FILE_NAME, FILE_MIME, FILE_POSTNAME };
enum { STRING_FILE_DATA, STRING_FILE_POSTNAME, STRING_FILE_MIME };

/* A file is read, by any wrapper, only while it is sent. */
typedef struct Upload {
    String *path;
    Resource *stream; /* NULL until it is opened */
    /* Of the call that is running. */
    char *bytes;
    int64_t amount, result;
} Upload;

static Stream *open_upload(Upload *upload)
{
    if (!upload->stream) {
        Stream *opened = stream_open(upload->path, "rb", 0, context_of_argument(NULL));
        upload->stream = opened ? opened->resource : NULL;
    }
    return upload->stream && upload->stream->kind ? upload->stream->data : NULL;
}

static void read_upload(void *data)
{
    Upload *upload = data;
    Stream *stream = open_upload(upload);
    String *piece = stream ? stream_read(stream, (size_t)upload->amount) : NULL;
    upload->result = piece ? piece->length : CURL_READFUNC_ABORT;
    if (piece)
        memcpy(upload->bytes, piece->data, piece->length);
    string_release_nullable(piece);
}

static size_t on_read(char *bytes, size_t size, size_t count, void *data)
{
    Upload *upload = data;
    upload->bytes = bytes;
    upload->amount = (int64_t)(size * count);
    return run_from_curl(read_upload, upload) ? (size_t)upload->result : CURL_READFUNC_ABORT;
}

static void seek_upload(void *data)
{
    Upload *upload = data;
    Stream *stream = open_upload(upload);
    upload->result =
        stream && stream_seek(stream, upload->amount, SEEK_SET) ? CURL_SEEKFUNC_OK : CURL_SEEKFUNC_CANTSEEK;
}

/* libcurl seeks only from the start. */
static int on_seek(void *data, curl_off_t offset, int whence)
{
    Upload *upload = data;
    upload->amount = offset;
    return run_from_curl(seek_upload, upload) ? (int)upload->result : CURL_SEEKFUNC_FAIL;
}

static void free_upload(void *data)
{
    Upload *upload = data;
    string_release(upload->path);
    if (upload->stream)
        resource_release(upload->stream);
    heap_free(upload, sizeof(*upload));
}

/* Borrowed; NULL, after throwing, if it is not initialized. */
static String *text_in(Object *object, uint32_t slot)
{
    Value value = value_deref(object->properties[slot]);
    if (value.type != TYPE_STRING)
        throw_plain_error("The properties of %s must be initialized", object_class(object)->name->data);
    return value.type == TYPE_STRING ? value.string : NULL;
}

static bool describe_file(curl_mimepart *part, const String *name, const String *mime)
{
    return !curl.curl_mime_filename(part, name->data) &&
           !curl.curl_mime_type(part, mime->length ? mime->data : "application/octet-stream");
}

static bool fill_with_file(curl_mimepart *part, Object *file)
{
    String *path = text_in(file, FILE_NAME), *mime = text_in(file, FILE_MIME),
           *name = text_in(file, FILE_POSTNAME);
    if (!path || !mime || !name || !describe_file(part, name->length ? name : path, mime))
        return false;
    string_retain(path);
    struct stat status;
    bool is_plain = wrapper_for(path, false) == &plain_wrapper;
    if (string_has_nul(path) || (is_plain && !path_is_permitted(plain_path(path)))) {
        string_release(path);
        return false;
    }
    bool has_size = path_stat(path, STAT_QUIETLY, &status) && S_ISREG(status.st_mode) && status.st_size > 0;
    Upload *upload = heap_alloc_zeroed(sizeof(*upload));
    upload->path = path;
    return !curl.curl_mime_data_cb(part, has_size ? status.st_size : -1, on_read, on_seek, free_upload,
                                   upload);
}

static bool fill_with_string_file(curl_mimepart *part, Object *file)
{
    const String *data = text_in(file, STRING_FILE_DATA), *name = text_in(file, STRING_FILE_POSTNAME),
                 *mime = text_in(file, STRING_FILE_MIME);
    return data && name && mime && describe_file(part, name, mime) &&
           !curl.curl_mime_data(part, data->data, data->length);
}

static bool add_part(curl_mime *form, const String *name, Value value)
{
    curl_mimepart *part = curl.curl_mime_addpart(form);
    if (curl.curl_mime_name(part, name->data))
        return false;
    if (value.type == TYPE_OBJECT && object_is_a(value.object, class_CURLFile()))
        return fill_with_file(part, value.object);
    if (value.type == TYPE_OBJECT && object_is_a(value.object, class_CURLStringFile()))
        return fill_with_string_file(part, value.object);
    String *text = value_to_string(value);
    bool is_added = text && !curl.curl_mime_data(part, text->data, text->length);
    string_release_nullable(text);
    return is_added;
}

/* A list gives several parts of one name. */
static bool add_field(curl_mime *form, ArrayKey key, Value value)
{
    String *name = value_to_string(key_value(key));
    value_retain(value);
    bool is_added = value.type == TYPE_ARRAY || add_part(form, name, value);
    array_each(item, value.type == TYPE_ARRAY ? value.array : array_empty())
        is_added = is_added && add_part(form, name, entry_value(item));
    value_release(value);
    string_release(name);
    return is_added;
}

static void close_unfinished(Resource *resource)
{
    curl.curl_mime_free(resource->data);
}

CURLcode easy_set_form(Easy *easy, Array *fields)
{
    /* PHP code may run while it is built, and end the request. */
    static const ResourceKind unfinished_kind = {"form", close_unfinished};
    curl_mime *form = curl.curl_mime_init(easy->handle);
    Resource *guard = resource_new_hidden(&unfinished_kind, form);
    bool is_built = form;
    array_each(entry, fields)
        is_built = is_built && add_field(form, entry_key(entry), entry_value(entry));
    CURLcode outcome =
        is_built ? curl.curl_easy_setopt(easy->handle, CURLOPT_MIMEPOST, form) : CURLE_BAD_FUNCTION_ARGUMENT;
    if (outcome == CURLE_OK) {
        guard->data = NULL;
        easy_attach(easy, (Attachment){.option = CURLOPT_POSTFIELDS, .form = form});
    }
    resource_release(guard);
    return outcome;
}

static void store_text(Object *object, Span name, String *text)
{
    if (text)
        property_update(object, name, value_string(string_retain(text)));
}

Value php_CURLFile___construct(Object *self, String *filename, String *mime_type, String *posted_filename)
{
    store_text(self, SPAN("name"), filename);
    store_text(self, SPAN("mime"), mime_type);
    store_text(self, SPAN("postname"), posted_filename);
    return value_null();
}

Value php_curl_file_create(String *filename, String *mime_type, String *posted_filename)
{
    Object *file = object_new(class_CURLFile());
    php_CURLFile___construct(file, filename, mime_type, posted_filename);
    return value_object(file);
}

Value php_CURLFile_getFilename(Object *self)
{
    return property_get(self, LITERAL("name"), (Accessor){0}, ACCESS_READ);
}

Value php_CURLFile_getMimeType(Object *self)
{
    return property_get(self, LITERAL("mime"), (Accessor){0}, ACCESS_READ);
}

Value php_CURLFile_getPostFilename(Object *self)
{
    return property_get(self, LITERAL("postname"), (Accessor){0}, ACCESS_READ);
}

Value php_CURLFile_setMimeType(Object *self, String *mime_type)
{
    return php_CURLFile___construct(self, NULL, mime_type, NULL);
}

Value php_CURLFile_setPostFilename(Object *self, String *posted_filename)
{
    return php_CURLFile___construct(self, NULL, NULL, posted_filename);
}

Value php_CURLStringFile___construct(Object *self, String *data, String *postname, String *mime)
{
    store_text(self, SPAN("data"), data);
    store_text(self, SPAN("postname"), postname);
    store_text(self, SPAN("mime"), mime);
    return value_null();
}
