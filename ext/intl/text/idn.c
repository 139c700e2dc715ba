/* Internationalized domain names, by UTS #46. */
#include "ext/intl/intl.h"
#include "ext/intl/text/idn.stub.h"

enum { VARIANT_UTS46 = 1, ASCII_NAME_SIZE = 255, UNICODE_NAME_SIZE = 252 * 4 };

static Value convert(const String *domain, int64_t flags, int64_t variant, Value *details, bool to_ascii)
{
    if (!intl_begin())
        return value_thrown();
    if (!domain->length)
        return throw_empty_argument(1);
    if (variant != VARIANT_UTS46)
        return throw_argument_value_error(2, "must be INTL_IDNA_VARIANT_UTS46");
    if (details && !place_assign(details, value_array(array_empty())))
        return value_thrown();
    UErrorCode status = U_ZERO_ERROR;
    UIDNAInfo info = UIDNA_INFO_INITIALIZER;
    char name[UNICODE_NAME_SIZE];
    int32_t size = to_ascii ? ASCII_NAME_SIZE : UNICODE_NAME_SIZE;
    UIDNA *idna = icu.uidna_openUTS46((uint32_t)flags, &status);
    int32_t length = (to_ascii ? icu.uidna_nameToASCII_UTF8 : icu.uidna_nameToUnicodeUTF8)(
        idna, domain->data, clamp_to_int32(domain->length), name, size, &info, &status);
    icu.uidna_close(idna);
    if (length >= size || !intl_check(NULL, status, "error converting name"))
        return value_bool(false);
    Span result = {name, (size_t)length};
    if (details) {
        Array *fields = array_empty();
        array_set_field(&fields, "result", value_from_span(result));
        array_set_field(&fields, "isTransitionalDifferent", value_bool(info.isTransitionalDifferent));
        array_set_field(&fields, "errors", value_int(info.errors));
        place_assign(details, value_array(fields));
    }
    return info.errors ? value_bool(false) : value_from_span(result);
}

Value php_idn_to_ascii(String *domain, int64_t flags, int64_t variant, Value *idna_info)
{
    return convert(domain, flags, variant, idna_info, true);
}

Value php_idn_to_utf8(String *domain, int64_t flags, int64_t variant, Value *idna_info)
{
    return convert(domain, flags, variant, idna_info, false);
}
