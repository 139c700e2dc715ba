/* Spoofchecker: text that is made to look like other text. */
#include "ext/intl/intl.h"
#include "ext/intl/text/spoofchecker.stub.h"

static void free_checker(Object *object)
{
    USpoofChecker *checker = intl_take_handle(object);
    if (checker)
        icu.uspoof_close(checker);
}

static void clone_checker(Object *copy, Object *original)
{
    const USpoofChecker *checker = intl_handle_to_clone(original, "Spoofchecker");
    UErrorCode status = U_ZERO_ERROR;
    intl_state(copy)->handle = checker ? icu.uspoof_clone(checker, &status) : NULL;
}

const NativeClass native_Spoofchecker = INTL_CLASS(free_checker, .clone = clone_checker);

static USpoofChecker *checker_of(Object *self)
{
    return intl_handle(self, "Spoofchecker");
}

static Value warn_of(UErrorCode status)
{
    if (U_FAILURE(status))
        builtin_warning("(%d) %s", status, icu.u_errorName(status));
    return value_null();
}

Value php_Spoofchecker___construct(Object *self)
{
    if (!intl_begin_constructing(self, "Spoofchecker"))
        return value_thrown();
    UErrorCode status = U_ZERO_ERROR;
    USpoofChecker *checker = intl_state(self)->handle = icu.uspoof_open(&status);
    if (!intl_check(NULL, status, "unable to open ICU Spoof Checker"))
        return intl_throw_last();
    icu.uspoof_setRestrictionLevel(checker, USPOOF_MODERATELY_RESTRICTIVE);
    return value_null();
}

static Value verdict(int32_t failed_checks, UErrorCode status, Value *place)
{
    warn_of(status);
    if (U_SUCCESS(status) && place)
        place_assign(place, value_int(failed_checks));
    return value_bool(U_SUCCESS(status) && failed_checks);
}

Value php_Spoofchecker_isSuspicious(Object *self, String *string, Value *errorCode)
{
    const USpoofChecker *checker = checker_of(self);
    if (!checker)
        return value_thrown();
    UErrorCode status = U_ZERO_ERROR;
    int32_t failed =
        icu.uspoof_check2UTF8(checker, string->data, clamp_to_int32(string->length), NULL, &status);
    return verdict(failed, status, errorCode);
}

Value php_Spoofchecker_areConfusable(Object *self, String *string1, String *string2, Value *errorCode)
{
    const USpoofChecker *checker = checker_of(self);
    if (!checker)
        return value_thrown();
    UErrorCode status = U_ZERO_ERROR;
    int32_t failed = icu.uspoof_areConfusableUTF8(checker, string1->data, clamp_to_int32(string1->length),
                                                  string2->data, clamp_to_int32(string2->length), &status);
    return verdict(failed, status, errorCode);
}

Value php_Spoofchecker_setAllowedLocales(Object *self, String *locales)
{
    USpoofChecker *checker = checker_of(self);
    UErrorCode status = U_ZERO_ERROR;
    if (checker)
        icu.uspoof_setAllowedLocales(checker, locales->data, &status);
    return warn_of(status);
}

Value php_Spoofchecker_setChecks(Object *self, int64_t checks)
{
    USpoofChecker *checker = checker_of(self);
    UErrorCode status = U_ZERO_ERROR;
    if (checker)
        icu.uspoof_setChecks(checker, (int32_t)checks, &status);
    return warn_of(status);
}

Value php_Spoofchecker_setRestrictionLevel(Object *self, int64_t level)
{
    USpoofChecker *checker = checker_of(self);
    if (!checker)
        return value_thrown();
    if (level < USPOOF_ASCII || level > USPOOF_UNRESTRICTIVE || level % USPOOF_ASCII)
        return throw_argument_value_error(
            1, "must be one of Spoofchecker::ASCII, Spoofchecker::SINGLE_SCRIPT_RESTRICTIVE, "
               "Spoofchecker::HIGHLY_RESTRICTIVE, Spoofchecker::MODERATELY_RESTRICTIVE, "
               "Spoofchecker::MINIMALLY_RESTRICTIVE, or Spoofchecker::UNRESTRICTIVE");
    icu.uspoof_setRestrictionLevel(checker, (URestrictionLevel)level);
    return value_null();
}

Value php_Spoofchecker_setAllowedChars(Object *self, String *pattern, int64_t patternOptions)
{
    USpoofChecker *checker = checker_of(self);
    if (!checker)
        return value_thrown();
    if (pattern->data[0] != '[' || pattern->data[pattern->length - 1] != ']')
        return throw_argument_value_error(1, "must be a valid regular expression character set pattern");
    if (patternOptions &&
        (!(patternOptions & USET_IGNORE_SPACE) ||
         patternOptions & ~(USET_IGNORE_SPACE | USET_CASE_INSENSITIVE | USET_ADD_CASE_MAPPINGS)))
        return throw_argument_value_error(
            2, "must be a valid pattern option, 0 or (SpoofChecker::IGNORE_SPACE|(<none> or "
               "SpoofChecker::CASE_INSENSITIVE or SpoofChecker::ADD_CASE_MAPPINGS or "
               "SpoofChecker::SIMPLE_CASE_INSENSITIVE))");
    SCOPED_WIDE text = wide_of(pattern);
    USet *allowed =
        U_SUCCESS(text.status)
            ? icu.uset_openPatternOptions(text.units, text.length, (uint32_t)patternOptions, &text.status)
            : NULL;
    if (!allowed)
        return throw_argument_value_error(1,
                                          "must be a valid regular expression character set pattern (%d) %s",
                                          text.status, icu.u_errorName(text.status));
    icu.uspoof_setAllowedChars(checker, allowed, &text.status);
    icu.uset_close(allowed);
    return warn_of(text.status);
}
