/* ResourceBundle: ICU's data, and bundles in its format. */
#include "ext/intl/intl.h"
#include "ext/intl/locale/resource_bundle.stub.h"
#include "vm/object/iterator.h"
#include "vm/request/environment.h"
#include "vm/request/shield.h"

static UResourceBundle *bundle_of(Object *self)
{
    return intl_handle(self, "ResourceBundle");
}

static Value list_of_integers(const UResourceBundle *item)
{
    UErrorCode status = U_ZERO_ERROR;
    int32_t count = 0;
    const int32_t *numbers = icu.ures_getIntVector(item, &count, &status);
    Array *list = array_empty();
    for (int32_t i = 0; i < count; i++)
        array_append(&list, value_int(numbers[i]));
    return value_array(list);
}

static Value value_of_leaf(const UResourceBundle *item)
{
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = 0;
    UResType type = icu.ures_getType(item);
    if (type == URES_STRING) {
        const UChar *text = icu.ures_getString(item, &length, &status);
        return value_string(string_of_units(text, length));
    }
    if (type == URES_BINARY) {
        const uint8_t *bytes = icu.ures_getBinary(item, &length, &status);
        return value_from_span((Span){(const char *)bytes, (size_t)length});
    }
    if (type == URES_INT)
        return value_int(icu.ures_getInt(item, &status));
    return type == URES_INT_VECTOR ? list_of_integers(item) : value_null();
}

/* Takes the item. */
static Value value_of_item(UResourceBundle *item)
{
    UResType type = icu.ures_getType(item);
    if (type == URES_TABLE || type == URES_ARRAY) {
        Object *object = object_new(class_ResourceBundle());
        intl_state(object)->handle = item;
        return value_object(object);
    }
    return WITH_CLEANUP(value_of_leaf(item), icu.ures_close(item));
}

static bool is_fallback(UErrorCode status)
{
    return status == U_USING_DEFAULT_WARNING || status == U_USING_FALLBACK_WARNING;
}

static Value fetch(Object *self, Value key, bool allows_fallback)
{
    const UResourceBundle *bundle = bundle_of(self);
    if (!bundle)
        return value_thrown();
    UErrorCode status = U_ZERO_ERROR;
    UResourceBundle *item = key.type == TYPE_INT
                                ? icu.ures_getByIndex(bundle, (int32_t)key.integer, NULL, &status)
                                : icu.ures_getByKey(bundle, key.string->data, NULL, &status);
    if (U_SUCCESS(status) && (allows_fallback || !is_fallback(status)))
        return value_of_item(item);
    icu.ures_close(item);
    String *name =
        key.type == TYPE_INT ? string_from_int(key.integer) : string_printf("'%s'", key.string->data);
    intl_fail(error_of(self), status,
              U_FAILURE(status) ? "Cannot load resource element %s"
                                : "Cannot load element %s without fallback",
              name->data);
    string_release(name);
    return value_null();
}

/* NULL, or what is wrong with it. */
static const char *fault_of_key(Value key)
{
    if (key.type == TYPE_STRING)
        return key.string->length ? NULL : "must not be empty";
    return fits_int32(key.integer) ? NULL : "must be between -2147483648 and 2147483647";
}

static Value get_dim(Object *object, Value key, Access access)
{
    if (key.type == TYPE_UNDEF)
        return throw_plain_error("Cannot apply [] to ResourceBundle object");
    if (key.type != TYPE_INT && key.type != TYPE_STRING)
        return throw_type_error("Cannot access offset of type %s on ResourceBundle", value_type_name(key));
    return fault_of_key(key)
               ? throw_value_error("%s %s", key.type == TYPE_INT ? "Index" : "Offset", fault_of_key(key))
               : fetch(object, key, true);
}

Value php_ResourceBundle_get(Object *self, Value index, bool fallback)
{
    return fault_of_key(index)
               ? throw_argument_value_error(method_position(1), "%s%s",
                                            index.type == TYPE_INT ? "index " : "", fault_of_key(index))
               : fetch(self, index, fallback);
}

Value php_ResourceBundle_count(Object *self)
{
    const UResourceBundle *bundle = bundle_of(self);
    return bundle ? value_int(icu.ures_getSize(bundle)) : value_thrown();
}

static void rewind_items(Iterator *iterator)
{
    iterator->position = 0;
}

static bool has_item(Iterator *iterator)
{
    return iterator->position < (uint64_t)icu.ures_getSize(intl_state(iterator->subject)->handle);
}

static Value current_item(Iterator *iterator)
{
    return fetch(iterator->subject, value_int((int64_t)iterator->position), true);
}

static Value current_key(Iterator *iterator)
{
    const UResourceBundle *bundle = intl_state(iterator->subject)->handle;
    if (icu.ures_getType(bundle) != URES_TABLE)
        return value_int((int64_t)iterator->position);
    UErrorCode status = U_ZERO_ERROR;
    UResourceBundle *item = icu.ures_getByIndex(bundle, (int32_t)iterator->position, NULL, &status);
    const char *name = icu.ures_getKey(item);
    Value key = name ? value_from_chars(name) : value_null();
    icu.ures_close(item);
    return key;
}

static void next_item(Iterator *iterator)
{
    iterator->position++;
}

static bool iterate(Object *object, Iterator *iterator, bool by_ref)
{
    static const IteratorOps ops = {rewind_items, has_item, current_item, current_key, next_item};
    if (by_ref)
        throw_plain_error("ResourceBundle does not support writable iterators");
    iterator->ops = &ops;
    return !by_ref && bundle_of(object);
}

static void free_bundle(Object *object)
{
    UResourceBundle *bundle = intl_take_handle(object);
    if (bundle)
        icu.ures_close(bundle);
}

const NativeClass native_ResourceBundle = INTL_CLASS(free_bundle, .get_dim = get_dim, .iterate = iterate);

Value php_ResourceBundle_getIterator(Object *self)
{
    return iterator_expose(self);
}

/* Sets *path to what ICU is to open: NULL for its own data. False if that is not allowed. */
static bool locate(PathBuffer *buffer, const String *bundle, uint32_t position, const char **path)
{
    *path = bundle && bundle->length ? bundle->data : NULL;
    if (*path && bundle->length >= PATH_MAX)
        throw_argument_value_error(position, "is too long");
    if (!*path || !strchr(*path, '/') || exception_pending())
        return !exception_pending();
    *path = system_path(buffer, bundle->data);
    return path_is_permitted(bundle->data);
}

static bool construct(Object *self, const String *locale, const String *bundle, bool allows_fallback)
{
    PathBuffer buffer;
    const char *path;
    if (!locate(&buffer, bundle, 2, &path) || !intl_begin_constructing(self, "ResourceBundle") ||
        !check_locale_length(locale ? locale->data : ""))
        return false;
    UErrorCode status = U_ZERO_ERROR;
    intl_state(self)->handle = (allows_fallback ? icu.ures_open : icu.ures_openDirect)(
        path, locale ? locale->data : default_locale(), &status);
    return intl_check(NULL, status, "Cannot load libICU resource bundle");
}

Value php_ResourceBundle___construct(Object *self, String *locale, String *bundle, bool fallback)
{
    return construct(self, locale, bundle, fallback) ? value_null() : intl_throw_last();
}

Value php_resourcebundle_create(String *locale, String *bundle, bool fallback)
{
    Object *object = object_new(class_ResourceBundle());
    return intl_object_or_null(object, construct(object, locale, bundle, fallback));
}

Value php_resourcebundle_locales(String *bundle)
{
    PathBuffer buffer;
    const char *path;
    if (!intl_begin() || !locate(&buffer, bundle, 1, &path))
        return value_bool(false);
    UErrorCode status = U_ZERO_ERROR;
    UEnumeration *names = icu.ures_openAvailableLocales(path, &status);
    return intl_check(NULL, status, "Cannot fetch locales list") ? value_array(list_of_enumeration(names))
                                                                 : value_bool(false);
}
