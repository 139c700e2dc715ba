#include "ext/openssl/openssl.h"

#include "ext/openssl/openssl.stub.h"
#include "vm/request/environment.h"
#include "vm/request/path_cache.h"
#include "vm/value/resource.h"

#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

SHARED_LIBRARY_DEFINE(crypto, CRYPTO_SYMBOLS, "libcrypto.so.3", NULL);

/* Errors */

enum { KEPT_ERRORS = 15 };

typedef struct ErrorQueue {
    unsigned long codes[KEPT_ERRORS];
    size_t first, end; /* they only grow */
} ErrorQueue;

static RequestState error_state = {.size = sizeof(ErrorQueue)};

void keep_errors(void)
{
    for (unsigned long code; (code = crypto.ERR_get_error());) {
        ErrorQueue *queue = request_state(&error_state);
        queue->first += queue->end - queue->first == KEPT_ERRORS;
        queue->codes[queue->end++ % KEPT_ERRORS] = code;
    }
}

Value php_openssl_error_string(void)
{
    ErrorQueue *queue = request_state(&error_state);
    if (queue->first == queue->end)
        return value_bool(false);
    char text[256];
    crypto.ERR_error_string_n(queue->codes[queue->first++ % KEPT_ERRORS], text, sizeof(text));
    return value_from_chars(text);
}

Value warn_false(const char *format, ...)
{
    if (exception_pending())
        return value_thrown();
    va_list arguments;
    va_start(arguments, format);
    String *message = string_vprintf(format, arguments);
    va_end(arguments);
    keep_errors();
    builtin_warning("%s", message->data);
    string_release(message);
    return value_bool(false);
}

bool check_length(const String *string, uint32_t position)
{
    if (string->length <= INT_MAX - 2 * EVP_MAX_BLOCK_LENGTH)
        return true;
    throw_argument_value_error(position, "is too long");
    return false;
}

Value constant_OPENSSL_VERSION_TEXT(void)
{
    return value_string(LITERAL(OPENSSL_VERSION_TEXT));
}

Value constant_OPENSSL_VERSION_NUMBER(void)
{
    return value_int(OPENSSL_VERSION_NUMBER);
}

/* Scopes */

typedef struct Owned {
    void *thing;
    Disposer *dispose;
} Owned;

static void close_owned(Resource *resource)
{
    Owned *owned = resource->data;
    owned->dispose(owned->thing);
    heap_free(owned, sizeof(*owned));
}

static const ResourceKind owned_kind = {"OpenSSL object", close_owned};

bool scope_begin(Scope *scope)
{
    if (!SHARED_LIBRARY_REQUIRE(crypto))
        return false;
    crypto.ERR_clear_error(); /* an earlier request's, or another library's */
    scope->held = array_empty();
    return true;
}

void scope_end(Scope *scope)
{
    if (!scope->held)
        return;
    keep_errors();
    while (array_count(scope->held))
        value_release(array_pop(&scope->held));
    array_release(scope->held);
}

void *scope_own(Scope *scope, void *thing, Disposer *dispose)
{
    if (!thing)
        return NULL;
    Owned *owned = heap_alloc(sizeof(*owned));
    *owned = (Owned){thing, dispose};
    array_append(&scope->held, value_resource(resource_new_hidden(&owned_kind, owned)));
    return thing;
}

String *scope_own_string(Scope *scope, String *string)
{
    if (string)
        array_append(&scope->held, value_string(string));
    return string;
}

Value option_named(const Array *options, const char *name)
{
    return options ? array_get_field(options, name) : value_undef();
}

String *string_option(const Array *options, const char *name)
{
    Value option = option_named(options, name);
    return option.type == TYPE_STRING ? option.string : NULL;
}

/* Input and output */

static bool names_file(const String *text)
{
    return text->length > strlen("file://") && strncmp(text->data, "file://", strlen("file://")) == 0;
}

const char *checked_path(Scope *scope, const String *path, uint32_t position)
{
    if (string_has_nul(path)) {
        if (position)
            throw_nul_in_argument(position);
        else
            throw_value_error("%s(): A path must not contain any null bytes", running_function_name());
        return NULL;
    }
    const char *name = path->data + (names_file(path) ? strlen("file://") : 0);
    PathBuffer buffer;
    return path_is_permitted(name)
               ? scope_own_string(scope, string_from_chars(system_path(&buffer, name)))->data
               : NULL;
}

BIO *open_file(Scope *scope, const String *path, const char *mode, uint32_t position)
{
    const char *name = checked_path(scope, path, position);
    if (!name)
        return NULL;
    bool is_new = *mode == 'w' && request_has_own_umask() && access(name, F_OK) != 0;
    BIO *file = OWN(scope, crypto.BIO_new_file(name, mode), crypto.BIO_free_all);
    if (file && is_new)
        chmod(name, 0666 & ~request_umask());
    if (*mode == 'w')
        path_cache_forget_status();
    return file;
}

BIO *open_bytes(Scope *scope, Span bytes)
{
    return bytes.length > INT_MAX
               ? NULL
               : OWN(scope, crypto.BIO_new_mem_buf(bytes.data, (int)bytes.length), crypto.BIO_free_all);
}

BIO *open_source(Scope *scope, Value source)
{
    const String *text = source.type == TYPE_STRING || source.type == TYPE_OBJECT
                             ? scope_own_string(scope, value_to_string(source))
                             : NULL;
    if (!text)
        return NULL;
    return names_file(text) ? open_file(scope, text, "rb", 0) : open_bytes(scope, string_span(text));
}

BIO *open_memory(Scope *scope)
{
    return OWN(scope, crypto.BIO_new(crypto.BIO_s_mem()), crypto.BIO_free_all);
}

Value contents_of(BIO *memory)
{
    char *bytes = NULL;
    long length = crypto.BIO_ctrl(memory, BIO_CTRL_INFO, 0, (void *)&bytes);
    return value_from_bytes(bytes, (size_t)MAX(length, 0));
}

BIO *open_destination(Scope *scope, Destination destination)
{
    if (!destination.path)
        return open_memory(scope);
    BIO *file = open_file(scope, destination.path, "wb", 2);
    if (!file && crypto.ERR_peek_error())
        warn_false("Error opening file %s", destination.path->data);
    return file;
}

Value finish_export(Destination destination, BIO *output, bool is_written)
{
    if (!is_written)
        return value_bool(false);
    return value_bool(destination.path ? crypto.BIO_ctrl(output, BIO_CTRL_FLUSH, 0, NULL) > 0
                                       : place_assign(destination.place, contents_of(output)));
}

int compare_never(Value left, Value right)
{
    return left.type == right.type ? UNCOMPARABLE : object_compare_plain(left, right);
}

void free_crypto_memory(void *block)
{
    crypto.CRYPTO_free(block, "", 0);
}
