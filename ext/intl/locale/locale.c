/* Locale: the default one, and what ICU knows of a locale's name. */
#include "ext/intl/locale/locale.h"

#include "ext/intl/locale/locale.stub.h"
#include "vm/request/ini.h"

static bool accept_locale(const IniValue *value)
{
    return !value->text || value->text->length <= INTL_MAX_LOCALE_LENGTH;
}

INI_SETTING(ini_intl_default_locale, .name = "intl.default_locale", .extension = "intl",
            .accept = accept_locale);

const char *default_locale(void)
{
    const String *chosen = ini_string(&ini_intl_default_locale);
    return chosen->length ? chosen->data : icu.uloc_getDefault();
}

const char *locale_as_given(const String *locale)
{
    return locale && locale->length ? locale->data : default_locale();
}

/* ICU's date formats crash on a name that ICU itself cannot take apart. */
const char *locale_or_default(const String *locale)
{
    const char *name = locale_as_given(locale);
    char language[ULOC_LANG_CAPACITY];
    UErrorCode status = U_ZERO_ERROR;
    icu.uloc_getLanguage(name, language, sizeof(language), &status);
    return status == U_ZERO_ERROR && strlen(name) <= INTL_MAX_LOCALE_LENGTH ? name : "root";
}

bool check_locale_length(const char *locale)
{
    if (strlen(locale) <= INTL_MAX_LOCALE_LENGTH)
        return true;
    intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR,
              "Locale string too long, should be no longer than %d characters", INTL_MAX_LOCALE_LENGTH);
    return false;
}

bool check_locale(const char *locale)
{
    if (!check_locale_length(locale))
        return false;
    String *canonical = locale_part(icu.uloc_canonicalize, locale);
    if (!*icu.uloc_getISO3Language(locale) && !*icu.uloc_getISO3Language(canonical->data))
        throw_argument_value_error(1, "\"%s\" is invalid", locale);
    string_release(canonical);
    return !exception_pending();
}

const char *begin_with_locale(const String *locale)
{
    return intl_begin() && check_locale_length(locale->data) ? locale_as_given(locale) : NULL;
}

String *locale_part(LocaleGetter *get, const char *locale)
{
    char part[4 * ULOC_FULLNAME_CAPACITY];
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = get(locale, part, sizeof(part), &status);
    return U_SUCCESS(status) ? string_new((Span){part, (size_t)length}) : string_empty();
}

static Value transform(LocaleGetter *get, const String *locale, Value failure)
{
    const char *name = begin_with_locale(locale);
    return name ? value_string(locale_part(get, name)) : failure;
}

Value php_locale_get_default(void)
{
    return intl_load() ? value_from_chars(default_locale()) : value_thrown();
}

Value php_locale_set_default(String *locale)
{
    if (locale->length) {
        ini_change(&ini_intl_default_locale, locale);
    } else if (intl_load()) {
        String *name = string_from_chars(icu.uloc_getDefault());
        ini_change(&ini_intl_default_locale, name);
        string_release(name);
    }
    return value_bool(true);
}

Value php_locale_canonicalize(String *locale)
{
    return intl_load() ? transform(icu.uloc_canonicalize, locale, value_null()) : value_thrown();
}

Value php_locale_add_likely_subtags(String *locale)
{
    return intl_load() ? transform(icu.uloc_addLikelySubtags, locale, value_bool(false)) : value_thrown();
}

Value php_locale_minimize_subtags(String *locale)
{
    return intl_load() ? transform(icu.uloc_minimizeSubtags, locale, value_bool(false)) : value_thrown();
}

Value php_locale_is_right_to_left(String *locale)
{
    return value_bool(intl_load() && icu.uloc_isRightToLeft(locale_or_default(locale)));
}

Value php_locale_get_keywords(String *locale)
{
    const char *name = begin_with_locale(locale);
    UErrorCode status = U_ZERO_ERROR;
    UEnumeration *found = name ? icu.uloc_openKeywords(name, &status) : NULL;
    if (!found)
        return value_null();
    Array *keys = list_of_enumeration(found), *keywords = array_empty();
    array_each(entry, keys) {
        char value[ULOC_FULLNAME_CAPACITY];
        String *key = entry_value(entry).string;
        int32_t length = icu.uloc_getKeywordValue(name, key->data, value, sizeof(value), &status);
        if (U_SUCCESS(status))
            array_set_string(&keywords, key, value_from_span((Span){value, (size_t)length}));
    }
    array_release(keys);
    return value_array(keywords);
}

typedef enum Displayed {
    DISPLAY_NAME,
    DISPLAY_LANGUAGE,
    DISPLAY_SCRIPT,
    DISPLAY_REGION,
    DISPLAY_VARIANT
} Displayed;

static Value display(Displayed what, const String *locale, const String *display_locale)
{
    if (!intl_begin())
        return value_thrown();
    if (locale->length > ULOC_FULLNAME_CAPACITY)
        return intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "name too long");
    if (display_locale && display_locale->length > ULOC_FULLNAME_CAPACITY)
        return intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "display name too long");
    const char *name = locale_as_given(locale), *preferred = grandfathered_replacement(name);
    if (preferred && what > DISPLAY_LANGUAGE)
        return value_bool(false);
    __typeof__(icu.uloc_getDisplayName) getters[] = {icu.uloc_getDisplayName, icu.uloc_getDisplayLanguage,
                                                     icu.uloc_getDisplayScript, icu.uloc_getDisplayCountry,
                                                     icu.uloc_getDisplayVariant};
    SCOPED_WIDE text = wide_new();
    WIDE_FILL(text, getters[what](preferred && what == DISPLAY_LANGUAGE ? preferred : name,
                                  display_locale ? display_locale->data : default_locale(), text.units,
                                  text.capacity, &text.status));
    return wide_result(&text, NULL, "unable to get locale name");
}

Value php_locale_get_display_name(String *locale, String *displayLocale)
{
    return display(DISPLAY_NAME, locale, displayLocale);
}

Value php_locale_get_display_language(String *locale, String *displayLocale)
{
    return display(DISPLAY_LANGUAGE, locale, displayLocale);
}

Value php_locale_get_display_script(String *locale, String *displayLocale)
{
    return display(DISPLAY_SCRIPT, locale, displayLocale);
}

Value php_locale_get_display_region(String *locale, String *displayLocale)
{
    return display(DISPLAY_REGION, locale, displayLocale);
}

Value php_locale_get_display_variant(String *locale, String *displayLocale)
{
    return display(DISPLAY_VARIANT, locale, displayLocale);
}

Value php_locale_accept_from_http(String *header)
{
    if (!intl_begin())
        return value_thrown();
    for (const char *item = header->data; *item; item += *item == ',') {
        size_t length = strcspn(item, ",");
        if (length > ULOC_FULLNAME_CAPACITY)
            return intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "locale string too long");
        item += length;
    }
    char best[ULOC_FULLNAME_CAPACITY + 1];
    UErrorCode status = U_ZERO_ERROR;
    UAcceptResult outcome = ULOC_ACCEPT_FAILED;
    UEnumeration *available = icu.ures_openAvailableLocales(NULL, &status);
    int32_t length =
        icu.uloc_acceptLanguageFromHTTP(best, sizeof(best), &outcome, header->data, available, &status);
    icu.uenum_close(available);
    if (!intl_check(NULL, status, "failed to find acceptable locale") || length < 0 ||
        outcome == ULOC_ACCEPT_FAILED)
        return value_bool(false);
    return value_from_span((Span){best, (size_t)length});
}
