/* IntlDatePatternGenerator. */
#include "ext/intl/format/date_formatter.stub.h"
#include "ext/intl/intl.h"

static void free_generator(Object *object)
{
    UDateTimePatternGenerator *generator = intl_take_handle(object);
    if (generator)
        icu.udatpg_close(generator);
}

static void clone_generator(Object *copy, Object *original)
{
    const UDateTimePatternGenerator *generator = intl_handle_to_clone(original, "IntlDatePatternGenerator");
    UErrorCode status = U_ZERO_ERROR;
    intl_state(copy)->handle = generator ? icu.udatpg_clone(generator, &status) : NULL;
}

const NativeClass native_IntlDatePatternGenerator = INTL_CLASS(free_generator, .clone = clone_generator);

static bool construct_generator(Object *self, const String *locale)
{
    if (!intl_begin_constructing(self, "IntlDatePatternGenerator") ||
        !check_locale_length(locale_as_given(locale)))
        return false;
    UErrorCode status = U_ZERO_ERROR;
    intl_state(self)->handle = icu.udatpg_open(locale_or_default(locale), &status);
    return intl_check(NULL, status, "Error creating DateTimePatternGenerator");
}

Value php_IntlDatePatternGenerator___construct(Object *self, String *locale)
{
    return construct_generator(self, locale) ? value_null() : intl_throw_last();
}

Value php_IntlDatePatternGenerator_create(Class *called, String *locale)
{
    Object *object = object_new(class_IntlDatePatternGenerator());
    return intl_object_or_null(object, construct_generator(object, locale));
}

Value php_IntlDatePatternGenerator_getBestPattern(Object *self, String *skeleton)
{
    UDateTimePatternGenerator *generator = intl_handle(self, "IntlDatePatternGenerator");
    if (!generator)
        return value_thrown();
    SCOPED_WIDE given = wide_of(skeleton), pattern = wide_new();
    if (!intl_check(error_of(self), given.status, "Skeleton is not a valid UTF-8 string"))
        return value_bool(false);
    WIDE_FILL(pattern, icu.udatpg_getBestPattern(generator, given.units, given.length, pattern.units,
                                                 pattern.capacity, &pattern.status));
    return wide_result(&pattern, error_of(self), "Error retrieving pattern");
}
