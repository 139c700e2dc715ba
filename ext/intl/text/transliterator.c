/* Transliterator: from one script or spelling to another. */
#include "ext/intl/intl.h"
#include "ext/intl/text/transliterator.stub.h"
#include "vm/object/property.h"

enum { ID_SLOT };

static void free_transliterator(Object *object)
{
    UTransliterator *handle = intl_take_handle(object);
    if (handle)
        icu.utrans_close(handle);
}

static void clone_transliterator(Object *copy, Object *original)
{
    const UTransliterator *handle = intl_handle_to_clone(original, "Transliterator");
    UErrorCode status = U_ZERO_ERROR;
    intl_state(copy)->handle = handle ? icu.utrans_clone(handle, &status) : NULL;
}

const NativeClass native_Transliterator = INTL_CLASS(free_transliterator, .clone = clone_transliterator);

static Value wrap(UTransliterator *handle)
{
    Object *object = object_new(class_Transliterator());
    intl_state(object)->handle = handle;
    int32_t length;
    const UChar *id = icu.utrans_getUnicodeID(handle, &length);
    property_store(object, ID_SLOT, value_string(string_of_units(id, length)));
    return value_object(object);
}

static bool begin_creating(int64_t direction)
{
    if (intl_begin() && direction != UTRANS_FORWARD && direction != UTRANS_REVERSE)
        throw_argument_value_error(2, "must be either Transliterator::FORWARD or Transliterator::REVERSE");
    return !exception_pending();
}

Value php_Transliterator___construct(Object *self)
{
    return throw_exception("An object of this type cannot be created with the new operator.");
}

Value php_transliterator_create(String *id, int64_t direction)
{
    if (!begin_creating(direction))
        return value_thrown();
    SCOPED_WIDE name = wide_of(id);
    if (!intl_check(NULL, name.status, "String conversion of id to UTF-16 failed"))
        return value_null();
    UParseError where;
    UTransliterator *handle =
        icu.utrans_openU(name.units, name.length, (UTransDirection)direction, NULL, -1, &where, &name.status);
    if (U_SUCCESS(name.status))
        return wrap(handle);
    intl_fail(NULL, name.status, "unable to open ICU transliterator with id \"%s\"", id->data);
    return value_null();
}

Value php_transliterator_create_from_rules(String *rules, int64_t direction)
{
    if (!begin_creating(direction))
        return value_thrown();
    SCOPED_WIDE text = wide_of(rules);
    if (!intl_check(NULL, text.status, "String conversion of rules to UTF-16 failed"))
        return value_null();
    UParseError where = {0};
    UTransliterator *handle = icu.utrans_openU(u"RulesTransPHP", -1, (UTransDirection)direction, text.units,
                                               text.length, &where, &text.status);
    if (U_SUCCESS(text.status))
        return wrap(handle);
    String *reason = describe_parse_error(&where);
    intl_fail(NULL, text.status, "unable to create ICU transliterator from rules (%s)", reason->data);
    string_release(reason);
    return value_null();
}

Value php_Transliterator_createInverse(Object *self)
{
    const UTransliterator *handle = intl_handle(self, "transliterator");
    if (!handle)
        return value_thrown();
    UErrorCode status = U_ZERO_ERROR;
    UTransliterator *inverse = icu.utrans_openInverse(handle, &status);
    return intl_check(error_of(self), status, "could not create inverse ICU transliterator") ? wrap(inverse)
                                                                                             : value_null();
}

Value php_transliterator_list_ids(void)
{
    UErrorCode status = U_ZERO_ERROR;
    return intl_begin() ? value_array(list_of_enumeration(icu.utrans_openIDs(&status))) : value_thrown();
}

Value php_Transliterator_transliterate(Object *self, String *string, int64_t start, int64_t end)
{
    const UTransliterator *handle = intl_handle(self, "transliterator");
    if (!handle)
        return value_thrown();
    if (end < -1)
        return throw_argument_value_error(method_position(3), "must be greater than or equal to -1");
    if (start < 0)
        return throw_negative_argument(method_position(2));
    if (end != -1 && start > end)
        return throw_argument_value_error(
            method_position(2), "must be less than or equal to argument #%u ($end)", method_position(3));
    SCOPED_WIDE text = wide_of(string), result = wide_new();
    if (!intl_check(error_of(self), text.status, "String conversion of string to UTF-16 failed"))
        return value_bool(false);
    if (MAX(start, end) > text.length)
        return intl_fail(error_of(self), U_ILLEGAL_ARGUMENT_ERROR,
                         "Neither \"start\" nor the \"end\" arguments can exceed the number of UTF-16 code "
                         "units (in this case, %d)",
                         text.length);
    do {
        result.length = 0;
        wide_append(&result, text.units, text.length);
        int32_t limit = end == -1 ? text.length : (int32_t)end;
        icu.utrans_transUChars(handle, result.units, &result.length, result.capacity, (int32_t)start, &limit,
                               &result.status);
    } while (wide_must_retry(&result));
    return wide_result(&result, error_of(self), "transliteration failed");
}

Value php_transliterator_transliterate(Value transliterator, String *string, int64_t start, int64_t end)
{
    Value object = transliterator.type == TYPE_OBJECT
                       ? value_retain(transliterator)
                       : php_transliterator_create(transliterator.string, UTRANS_FORWARD);
    if (object.type == TYPE_OBJECT) {
        Value result = php_Transliterator_transliterate(object.object, string, start, end);
        value_release(object);
        return result;
    }
    if (exception_pending())
        return value_thrown();
    String *reason = intl_last_message();
    builtin_warning("Could not create transliterator with ID \"%s\" (%s)", transliterator.string->data,
                    reason->data);
    string_release(reason);
    return value_bool(false);
}
