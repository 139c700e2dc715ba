/* Unicode's normal forms. */
#include "ext/intl/intl.h"
#include "ext/intl/text/normalizer.stub.h"

enum { FORM_D = 4, FORM_KD = 8, FORM_C = 16, FORM_KC = 32, FORM_KC_CF = 48 };

/* NULL if it threw. */
static const UNormalizer2 *normalizer_for(int64_t form)
{
    if (!intl_begin())
        return NULL;
    UErrorCode status = U_ZERO_ERROR;
    switch (form) {
    case FORM_D: return icu.unorm2_getNFDInstance(&status);
    case FORM_KD: return icu.unorm2_getNFKDInstance(&status);
    case FORM_C: return icu.unorm2_getNFCInstance(&status);
    case FORM_KC: return icu.unorm2_getNFKCInstance(&status);
    case FORM_KC_CF: return icu.unorm2_getNFKCCasefoldInstance(&status);
    default: throw_argument_value_error(2, "must be a a valid normalization form"); return NULL;
    }
}

Value php_normalizer_normalize(String *string, int64_t form)
{
    const UNormalizer2 *normalizer = normalizer_for(form);
    if (!normalizer)
        return value_thrown();
    if (form != FORM_KC_CF && is_ascii(string))
        return value_string(string_retain(string));
    SCOPED_WIDE text = wide_of(string), result = wide_new();
    if (!intl_check(NULL, text.status, "Error converting input string to UTF-16"))
        return value_bool(false);
    WIDE_FILL(result, icu.unorm2_normalize(normalizer, text.units, text.length, result.units, result.capacity,
                                           &result.status));
    return wide_result(&result, NULL, "Error normalizing string");
}

Value php_normalizer_is_normalized(String *string, int64_t form)
{
    const UNormalizer2 *normalizer = normalizer_for(form);
    if (!normalizer)
        return value_thrown();
    if (form != FORM_KC_CF && is_ascii(string))
        return value_bool(true);
    SCOPED_WIDE text = wide_of(string);
    return value_bool(intl_check(NULL, text.status, "Error converting string to UTF-16.") &&
                      icu.unorm2_isNormalized(normalizer, text.units, text.length, &text.status));
}

Value php_normalizer_get_raw_decomposition(String *string, int64_t form)
{
    const UNormalizer2 *normalizer = normalizer_for(form);
    if (!normalizer)
        return value_thrown();
    UChar32 point;
    if (!is_one_code_point(string, &point))
        return value_null();
    SCOPED_WIDE result = wide_new();
    WIDE_FILL(result, icu.unorm2_getRawDecomposition(normalizer, point, result.units, result.capacity,
                                                     &result.status));
    return result.length ? wide_result(&result, NULL, "Error decomposing") : value_null();
}
