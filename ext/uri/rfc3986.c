/*
 * Uri\Rfc3986\Uri. An object holds its text, which uriparser has accepted; the library also normalizes and
 * resolves it. Valid text comes apart at its delimiters alone, so the getters and withers need no library.
 */
#include "ext/uri/library.h"
#include "ext/uri/rfc3986.stub.h"
#include "ext/uri/uri.stub.h"
#include "vm/array/array.h"
#include "vm/object/enum.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/value/convert.h"
#include "vm/value/string_builder.h"

SHARED_LIBRARY_DEFINE(uriparser, URIPARSER_SYMBOLS, "liburiparser.so.1", NULL);

typedef enum Part {
    SCHEME,
    USER_INFO,
    HOST,
    PORT,
    PATH,
    QUERY,
    FRAGMENT,
    USER_NAME,
    PASSWORD,
    PART_COUNT
} Part;

/* `data` is NULL for one that is missing. */
typedef struct Parts {
    Span of[PART_COUNT];
} Parts;

typedef struct Address {
    String *raw;    /* NULL until it is constructed */
    String *normal; /* NULL until it is needed */
} Address;

/* Text and parts */

static Span take_until(const char **text, const char *stops)
{
    Span taken = {*text, strcspn(*text, stops)};
    *text += taken.length;
    return taken;
}

static void split_authority(Parts *parts, const char **text)
{
    if ((*text)[strcspn(*text, "@/?#")] == '@') {
        const char *info = *text;
        parts->of[USER_INFO] = take_until(text, "@");
        ++*text;
        parts->of[USER_NAME] = take_until(&info, ":@");
        info += *info == ':';
        parts->of[PASSWORD] = take_until(&info, "@");
    }
    parts->of[HOST] = **text == '[' ? take_until(text, "/?#]") : take_until(text, ":/?#");
    if (**text == ']') {
        parts->of[HOST].length++;
        ++*text;
    }
    if (**text == ':') {
        ++*text;
        parts->of[PORT] = take_until(text, "/?#");
    }
}

static Parts split(const String *uri)
{
    Parts parts = {0};
    const char *text = uri->data;
    if (text[strcspn(text, ":/?#")] == ':') {
        parts.of[SCHEME] = take_until(&text, ":");
        text++;
    }
    if (strncmp(text, "//", 2) == 0) {
        text += 2;
        split_authority(&parts, &text);
    }
    parts.of[PATH] = take_until(&text, "?#");
    if (*text == '?') {
        text++;
        parts.of[QUERY] = take_until(&text, "#");
    }
    if (*text == '#')
        parts.of[FRAGMENT] = span_of(text + 1);
    return parts;
}

static void append_part(StringBuilder *text, const char *before, Span part, const char *after)
{
    if (!part.data)
        return;
    builder_append_chars(text, before);
    builder_append(text, part);
    builder_append_chars(text, after);
}

/* What keeps the start of a path from being read as something else. */
static const char *path_guard(const Parts *parts)
{
    Span path = parts->of[PATH];
    if (parts->of[HOST].data)
        return path.length && path.data[0] != '/' ? "/" : "";
    if (path.length >= 2 && memcmp(path.data, "//", 2) == 0)
        return "/.";
    size_t first = strcspn(path.data, ":/");
    return !parts->of[SCHEME].data && first < path.length && path.data[first] == ':' ? "./" : "";
}

static String *join(const Parts *parts)
{
    StringBuilder text = {0};
    append_part(&text, "", parts->of[SCHEME], ":");
    builder_append_chars(&text, parts->of[HOST].data ? "//" : "");
    append_part(&text, "", parts->of[USER_INFO], "@");
    append_part(&text, "", parts->of[HOST], "");
    append_part(&text, ":", parts->of[PORT], "");
    append_part(&text, path_guard(parts), parts->of[PATH], "");
    append_part(&text, "?", parts->of[QUERY], "");
    append_part(&text, "#", parts->of[FRAGMENT], "");
    return builder_finish(&text);
}

/* An INT, null if there is none, or false if it is too large. */
static Value port_of(const Parts *parts)
{
    int64_t port = 0;
    for (size_t i = 0; i < parts->of[PORT].length; i++) {
        if (__builtin_mul_overflow(port, 10, &port) ||
            __builtin_add_overflow(port, parts->of[PORT].data[i] - '0', &port))
            return value_bool(false);
    }
    return parts->of[PORT].length ? value_int(port) : value_null();
}

/* uriparser, with its memory on the request's heap, where a fatal error leaks nothing. */

static void *allocate(UriMemoryManager *manager, size_t size)
{
    size_t *block = heap_alloc(size + sizeof(size_t));
    *block = size + sizeof(size_t);
    return block + 1;
}

static void deallocate(UriMemoryManager *manager, void *pointer)
{
    if (pointer)
        heap_free((size_t *)pointer - 1, ((size_t *)pointer)[-1]);
}

static void *allocate_zeroed(UriMemoryManager *manager, size_t count, size_t size)
{
    return memset(allocate(manager, heap_checked_size(count, size, 0)), 0, count * size);
}

static void *reallocate(UriMemoryManager *manager, void *pointer, size_t size)
{
    void *moved = allocate(manager, size);
    if (pointer)
        memcpy(moved, pointer, MIN(size, ((size_t *)pointer)[-1] - sizeof(size_t)));
    deallocate(manager, pointer);
    return moved;
}

static void *reallocate_array(UriMemoryManager *manager, void *pointer, size_t count, size_t size)
{
    return reallocate(manager, pointer, heap_checked_size(count, size, 0));
}

static UriMemoryManager *memory(void)
{
    static const UriMemoryManager manager = {allocate, allocate_zeroed, reallocate, reallocate_array,
                                             deallocate};
    return (UriMemoryManager *)&manager;
}

static bool read_uri(UriUriA *uri, const String *text)
{
    return text->length < INT32_MAX / 2 &&
           uriparser.uriParseSingleUriExMmA(uri, text->data, text->data + text->length, NULL, memory()) ==
               URI_SUCCESS;
}

/* Frees it. */
static String *write_uri(UriUriA *uri)
{
    int length = 0;
    uriparser.uriToStringCharsRequiredA(uri, &length);
    String *text = string_alloc((size_t)length);
    uriparser.uriToStringA(text->data, uri, length + 1, NULL);
    size_t path_start = uri->scheme.first ? (size_t)(uri->scheme.afterLast - uri->scheme.first) + 1 : 0;
    /* Without its dot segments, a path may start like a host; uriparser 0.9.7 lets that through. */
    bool needs_guard = !uri->hostText.first && strncmp(text->data + path_start, "//", 2) == 0;
    uriparser.uriFreeUriMembersMmA(uri, memory());
    String *result = string_concat_spans((Span){text->data, path_start}, needs_guard ? SPAN("/.") : SPAN(""),
                                         span_of(text->data + path_start));
    string_release(text);
    return result;
}

static bool is_valid(const String *text)
{
    UriUriA uri;
    return read_uri(&uri, text) && uriparser.uriFreeUriMembersMmA(&uri, memory()) == URI_SUCCESS;
}

/* In the library's spelling, which has an IPv6 address in full. */
static String *respelled(const String *text, unsigned normalizations)
{
    UriUriA uri;
    if (!read_uri(&uri, text))
        return string_empty();
    if (normalizations)
        uriparser.uriNormalizeSyntaxExMmA(&uri, normalizations, memory());
    return write_uri(&uri);
}

/* NULL if the base has no scheme. */
static String *resolved(const String *reference, const String *base)
{
    UriUriA relative, absolute, result;
    if (!read_uri(&relative, reference))
        return NULL;
    bool has_base = read_uri(&absolute, base);
    String *text = has_base && uriparser.uriAddBaseUriExMmA(&result, &relative, &absolute,
                                                            URI_RESOLVE_STRICTLY, memory()) == URI_SUCCESS
                       ? write_uri(&result)
                       : NULL;
    if (has_base)
        uriparser.uriFreeUriMembersMmA(&absolute, memory());
    uriparser.uriFreeUriMembersMmA(&relative, memory());
    return text;
}

/* The class */

static Address *address_of(Object *object)
{
    return NATIVE_STATE(Address, object);
}

static String *raw_text(Object *object)
{
    return address_of(object)->raw ? address_of(object)->raw : string_empty();
}

static String *normal_text(Object *object)
{
    Address *address = address_of(object);
    if (!address->raw || address->normal)
        return address->normal ? address->normal : string_empty();
    Parts parts = split(address->raw);
    char digits[INT_TEXT_SIZE];
    Value port = port_of(&parts);
    parts.of[PORT] = port.type == TYPE_INT ? format_int(digits, port.integer) : parts.of[PORT];
    String *text = join(&parts);
    address->normal = respelled(text, ~0U);
    string_release(text);
    return address->normal;
}

static void free_address(Object *object)
{
    string_release_nullable(address_of(object)->raw);
    string_release_nullable(address_of(object)->normal);
}

static void clone_address(Object *copy, Object *original)
{
    address_of(copy)->raw = address_of(original)->raw ? string_retain(raw_text(original)) : NULL;
}

const NativeClass native_Uri_Rfc3986_Uri = {
    .size = sizeof(Address), .free = free_address, .clone = clone_address};

/* Takes the text. */
static Value new_uri(String *text)
{
    Object *object = object_new(class_Uri_Rfc3986_Uri());
    address_of(object)->raw = text;
    return value_object(object);
}

static Value refuse(const char *reason)
{
    return exception_pending() ? value_thrown() : throw_error(class_Uri_InvalidUriException(), "%s", reason);
}

/* NULL, with the reason, if it cannot be a URI. `base` may be NULL. */
static String *accept_text(String *text, Object *base, const char **reason)
{
    *reason = "The specified URI is malformed";
    if (!SHARED_LIBRARY_REQUIRE(uriparser) || !is_valid(text))
        return NULL;
    Parts parts = split(text);
    *reason = "The port is out of range";
    if (port_of(&parts).type == TYPE_BOOL)
        return NULL;
    *reason = "The specified base URI must be absolute";
    return base ? resolved(text, raw_text(base)) : string_retain(text);
}

Value php_Uri_Rfc3986_Uri_parse(Class *called, String *uri, Object *baseUrl)
{
    const char *reason;
    String *text = accept_text(uri, baseUrl, &reason);
    return text ? new_uri(text) : value_null();
}

Value php_Uri_Rfc3986_Uri___construct(Object *self, String *uri, Object *baseUrl)
{
    if (address_of(self)->raw)
        return throw_plain_error("Cannot modify readonly object of class Uri\\Rfc3986\\Uri");
    const char *reason;
    address_of(self)->raw = accept_text(uri, baseUrl, &reason);
    return address_of(self)->raw ? value_null() : refuse(reason);
}

Value php_Uri_Rfc3986_Uri_resolve(Object *self, String *uri)
{
    const char *reason;
    String *text = accept_text(uri, self, &reason);
    return text ? new_uri(text) : refuse(reason);
}

Value php_Uri_Rfc3986_Uri_toString(Object *self)
{
    return value_string(string_retain(normal_text(self)));
}

Value php_Uri_Rfc3986_Uri_toRawString(Object *self)
{
    return value_string(strchr(raw_text(self)->data, '[') ? respelled(raw_text(self), 0)
                                                          : string_retain(raw_text(self)));
}

Value php_Uri_Rfc3986_Uri_equals(Object *self, Object *uri, Object *comparisonMode)
{
    const char *left = normal_text(self)->data, *right = normal_text(uri)->data;
    const char *end = string_is(enum_case_name(comparisonMode), "ExcludeFragment") ? "#" : "";
    return value_bool(span_equal(take_until(&left, end), take_until(&right, end)));
}

static Value get_part(const String *text, Part part)
{
    Parts parts = split(text);
    if (part == PORT)
        return port_of(&parts);
    return parts.of[part].data ? value_from_span(parts.of[part]) : value_null();
}

Value php_Uri_Rfc3986_Uri_getHost(Object *self)
{
    Value raw = get_part(raw_text(self), HOST);
    Value host = raw.type == TYPE_STRING && raw.string->data[0] == '['
                     ? value_string(string_to_lower(raw.string))
                     : get_part(normal_text(self), HOST);
    value_release(raw);
    return host;
}

Value php_Uri_Rfc3986_Uri_getPort(Object *self)
{
    return get_part(raw_text(self), PORT);
}

Value php_Uri_Rfc3986_Uri_getScheme(Object *self)
{
    return get_part(normal_text(self), SCHEME);
}

Value php_Uri_Rfc3986_Uri_getRawScheme(Object *self)
{
    return get_part(raw_text(self), SCHEME);
}

Value php_Uri_Rfc3986_Uri_getUserInfo(Object *self)
{
    return get_part(normal_text(self), USER_INFO);
}

Value php_Uri_Rfc3986_Uri_getRawUserInfo(Object *self)
{
    return get_part(raw_text(self), USER_INFO);
}

Value php_Uri_Rfc3986_Uri_getUsername(Object *self)
{
    return get_part(normal_text(self), USER_NAME);
}

Value php_Uri_Rfc3986_Uri_getRawUsername(Object *self)
{
    return get_part(raw_text(self), USER_NAME);
}

Value php_Uri_Rfc3986_Uri_getPassword(Object *self)
{
    return get_part(normal_text(self), PASSWORD);
}

Value php_Uri_Rfc3986_Uri_getRawPassword(Object *self)
{
    return get_part(raw_text(self), PASSWORD);
}

Value php_Uri_Rfc3986_Uri_getRawHost(Object *self)
{
    return get_part(raw_text(self), HOST);
}

Value php_Uri_Rfc3986_Uri_getPath(Object *self)
{
    return get_part(normal_text(self), PATH);
}

Value php_Uri_Rfc3986_Uri_getRawPath(Object *self)
{
    return get_part(raw_text(self), PATH);
}

Value php_Uri_Rfc3986_Uri_getQuery(Object *self)
{
    return get_part(normal_text(self), QUERY);
}

Value php_Uri_Rfc3986_Uri_getRawQuery(Object *self)
{
    return get_part(raw_text(self), QUERY);
}

Value php_Uri_Rfc3986_Uri_getFragment(Object *self)
{
    return get_part(normal_text(self), FRAGMENT);
}

Value php_Uri_Rfc3986_Uri_getRawFragment(Object *self)
{
    return get_part(raw_text(self), FRAGMENT);
}

static const char *conflict_of(const Parts *parts, Part changed)
{
    if (parts->of[HOST].data || (!parts->of[USER_INFO].data && !parts->of[PORT].data))
        return NULL;
    if (changed == HOST)
        return parts->of[USER_INFO].data ? "Cannot remove the host from a URI that has a userinfo"
                                         : "Cannot remove the host from a URI that has a port";
    return changed == PORT ? "Cannot set a port without having a host"
                           : "Cannot set a userinfo without having a host";
}

/* The new part is well formed if the whole is, and gives it back as it was put in. */
static Value with_part(Object *self, Part part, const String *value, const char *name)
{
    if (!SHARED_LIBRARY_REQUIRE(uriparser))
        return value_thrown();
    Parts parts = split(raw_text(self));
    parts.of[part] = value ? string_span(value) : (Span){0};
    const char *conflict = conflict_of(&parts, part);
    if (conflict)
        return refuse(conflict);
    String *text = join(&parts);
    Span found = split(text).of[part];
    size_t guard = part == PATH && !parts.of[HOST].data ? strlen(path_guard(&parts)) : 0;
    if (is_valid(text) && (!value || (found.data && string_equal_span(value, span_from(found, guard)))))
        return new_uri(text);
    string_release(text);
    return throw_error(class_Uri_InvalidUriException(), "The specified %s is malformed", name);
}

Value php_Uri_Rfc3986_Uri_withPort(Object *self, Value port)
{
    String *digits = port.type == TYPE_INT ? string_from_int(port.integer) : NULL;
    Value result = with_part(self, PORT, digits, "port");
    string_release_nullable(digits);
    return result;
}

Value php_Uri_Rfc3986_Uri_withScheme(Object *self, String *scheme)
{
    return with_part(self, SCHEME, scheme, "scheme");
}

Value php_Uri_Rfc3986_Uri_withUserInfo(Object *self, String *userinfo)
{
    return with_part(self, USER_INFO, userinfo, "userinfo");
}

Value php_Uri_Rfc3986_Uri_withHost(Object *self, String *host)
{
    return with_part(self, HOST, host, "host");
}

Value php_Uri_Rfc3986_Uri_withPath(Object *self, String *path)
{
    return with_part(self, PATH, path, "path");
}

Value php_Uri_Rfc3986_Uri_withQuery(Object *self, String *query)
{
    return with_part(self, QUERY, query, "query");
}

Value php_Uri_Rfc3986_Uri_withFragment(Object *self, String *fragment)
{
    return with_part(self, FRAGMENT, fragment, "fragment");
}

Value php_Uri_Rfc3986_Uri___debugInfo(Object *self)
{
    static const struct {
        const char *name;
        Part part;
    } fields[] = {{"scheme", SCHEME}, {"username", USER_NAME}, {"password", PASSWORD},
                  {"host", HOST},     {"port", PORT},          {"path", PATH},
                  {"query", QUERY},   {"fragment", FRAGMENT}};
    Array *info = array_empty();
    for (size_t i = 0; i < COUNT_OF(fields) && address_of(self)->raw; i++)
        array_set_span(&info, span_of(fields[i].name), get_part(raw_text(self), fields[i].part));
    return value_array(info);
}

Value php_Uri_Rfc3986_Uri___serialize(Object *self)
{
    Array *state = array_empty();
    array_set_field(&state, "uri", php_Uri_Rfc3986_Uri_toRawString(self));
    return value_array(array_new_list((Value[]){value_array(state), value_array(array_empty())}, 2));
}

static const Array *array_of_size(const Value *value, uint32_t count)
{
    return value && value->type == TYPE_ARRAY && array_count(value->array) == count ? value->array : NULL;
}

Value php_Uri_Rfc3986_Uri___unserialize(Object *self, Array *data)
{
    const Array *state = array_count(data) == 2 && array_of_size(array_find_int(data, 1), 0)
                             ? array_of_size(array_find_int(data, 0), 1)
                             : NULL;
    const Value *text = state ? array_find_name(state, LITERAL("uri")) : NULL;
    const char *reason;
    if (!address_of(self)->raw && text && text->type == TYPE_STRING &&
        (address_of(self)->raw = accept_text(text->string, NULL, &reason)))
        return value_null();
    return throw_exception("Invalid serialization data for Uri\\Rfc3986\\Uri object");
}
