#include "ext/standard/string/locale.h"

#include "ext/standard/string/locale.stub.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/request/environment.h"
#include "vm/value/convert.h"
#include "vm/value/string_builder.h"

#include <inttypes.h>
#include <langinfo.h>
#include <limits.h>
#include <pthread.h>
#include <wchar.h>

enum { LONGEST_LOCALE_NAME = 254 };

/* The C library has its own around the locale data that threads share, but ThreadSanitizer cannot see that.
 */
static pthread_mutex_t loading_lock = PTHREAD_MUTEX_INITIALIZER;

static void free_locale(void *state)
{
    locale_t *locale = state;
    if (!*locale)
        return;
    pthread_mutex_lock(&loading_lock);
    freelocale(*locale);
    pthread_mutex_unlock(&loading_lock);
    *locale = NULL;
}

static RequestState locale_state = {.size = sizeof(locale_t), .finish = free_locale};

locale_t request_locale(void)
{
    return *(locale_t *)request_state(&locale_state);
}

static locale_t first_locale;

/* A request starts in "C", except that its characters are UTF-8 where the system allows. */
static void load_first_locale(void)
{
    first_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (!first_locale)
        first_locale = newlocale(LC_ALL_MASK, "C", NULL);
}

/* The first is kept for good, so that its files are not read for each request. */
static locale_t current_locale(void)
{
    static pthread_once_t is_loaded = PTHREAD_ONCE_INIT;
    pthread_once(&is_loaded, load_first_locale);
    locale_t *locale = request_state(&locale_state);
    if (!*locale)
        *locale = duplocale(first_locale);
    return *locale;
}

char locale_decimal_point(void)
{
    locale_t locale = request_locale();
    return locale ? nl_langinfo_l(RADIXCHAR, locale)[0] : '.';
}

int locale_compare(const String *a, const String *b)
{
    return strcoll_l(a->data, b->data, current_locale());
}

size_t locale_character_length(Span text)
{
    if ((unsigned char)text.data[0] < 0x80)
        return 1;
    locale_t usual = uselocale(current_locale()); /* there is no mbrlen_l */
    size_t length = mbrlen(text.data, text.length, &(mbstate_t){0});
    uselocale(usual);
    return length <= text.length ? length : 0;
}

static const struct {
    int category;
    char name[20];
} categories[] = {
    {LC_CTYPE, "LC_CTYPE"},
    {LC_NUMERIC, "LC_NUMERIC"},
    {LC_TIME, "LC_TIME"},
    {LC_COLLATE, "LC_COLLATE"},
    {LC_MONETARY, "LC_MONETARY"},
    {LC_MESSAGES, "LC_MESSAGES"},
    {LC_PAPER, "LC_PAPER"},
    {LC_NAME, "LC_NAME"},
    {LC_ADDRESS, "LC_ADDRESS"},
    {LC_TELEPHONE, "LC_TELEPHONE"},
    {LC_MEASUREMENT, "LC_MEASUREMENT"},
    {LC_IDENTIFICATION, "LC_IDENTIFICATION"},
};

static const char *category_locale_name(int category)
{
    return nl_langinfo_l(_NL_LOCALE_NAME(category), current_locale());
}

/* For LC_ALL, a list of every category's unless they agree. */
static Value locale_name(int category)
{
    if (category != LC_ALL)
        return value_from_chars(category_locale_name(category));
    StringBuilder list = {0};
    const char *first = category_locale_name(LC_CTYPE);
    bool is_uniform = true;
    for (size_t i = 0; i < COUNT_OF(categories); i++) {
        const char *name = category_locale_name(categories[i].category);
        is_uniform &= strcmp(name, first) == 0;
        builder_printf(&list, "%s%s=%s", i ? ";" : "", categories[i].name, name);
    }
    if (!is_uniform)
        return value_string(builder_finish(&list));
    builder_discard(&list);
    return value_from_chars(first);
}

static bool set_category(int category, const char *name)
{
    locale_t base = current_locale();
    pthread_mutex_lock(&loading_lock);
    locale_t changed = newlocale(category == LC_ALL ? LC_ALL_MASK : 1 << category, name, base);
    pthread_mutex_unlock(&loading_lock);
    if (changed)
        *(locale_t *)request_state(&locale_state) = changed;
    return changed != NULL;
}

/* What the request's environment says for a category; the C library would ask the process's. */
static String *locale_in_environment(const char *category_name)
{
    const char *variables[] = {"LC_ALL", category_name, "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        String *name = environment_get(span_of(variables[i]));
        if (name && name->length)
            return name;
        string_release_nullable(name);
    }
    return LITERAL("C");
}

static bool set_from_environment(int category)
{
    StringBuilder names = {0};
    for (size_t i = 0; i < COUNT_OF(categories); i++) {
        if (category != LC_ALL && category != categories[i].category)
            continue;
        String *name = locale_in_environment(categories[i].name);
        if (category == LC_ALL)
            builder_printf(&names, "%s%s=", i ? ";" : "", categories[i].name);
        builder_append_string(&names, name);
        string_release(name);
    }
    String *name = builder_finish(&names);
    bool is_set = set_category(category, name->data);
    string_release(name);
    return is_set;
}

static bool change_locale(int category, const String *name)
{
    if (name->length > LONGEST_LOCALE_NAME) {
        builtin_warning("Specified locale name is too long");
        return false;
    }
    return name->length ? set_category(category, name->data) : set_from_environment(category);
}

static bool try_locale(int category, Value candidate)
{
    String *name = value_to_string(candidate);
    bool is_set = name && (string_is(name, "0") || change_locale(category, name));
    string_release_nullable(name);
    return is_set;
}

static bool try_locales(int category, Value candidates)
{
    if (candidates.type != TYPE_ARRAY)
        return try_locale(category, candidates);
    array_each(entry, candidates.array) {
        if (!exception_pending() && try_locale(category, entry_value(entry)))
            return true;
    }
    return false;
}

Value php_setlocale(int64_t category, Value locales, VarArgs rest)
{
    if (category < 0 || category > LC_IDENTIFICATION)
        return value_bool(false);
    for (uint32_t i = 0; i <= rest.count && !exception_pending(); i++) {
        if (try_locales((int)category, i ? rest.values[i - 1] : locales))
            return locale_name((int)category);
    }
    return value_bool(false);
}

static Value grouping_list(const char *sizes)
{
    Array *list = array_empty();
    for (; *sizes; sizes++)
        array_append(&list, value_int(*sizes));
    return value_array(list);
}

Value php_localeconv(void)
{
    typedef enum { TEXT, NUMBER, GROUPS } FieldKind;
    static const struct {
        char name[20];
        nl_item item;
        FieldKind kind;
    } fields[] = {
        {"decimal_point", DECIMAL_POINT, TEXT},
        {"thousands_sep", THOUSANDS_SEP, TEXT},
        {"int_curr_symbol", INT_CURR_SYMBOL, TEXT},
        {"currency_symbol", CURRENCY_SYMBOL, TEXT},
        {"mon_decimal_point", MON_DECIMAL_POINT, TEXT},
        {"mon_thousands_sep", MON_THOUSANDS_SEP, TEXT},
        {"positive_sign", POSITIVE_SIGN, TEXT},
        {"negative_sign", NEGATIVE_SIGN, TEXT},
        {"int_frac_digits", INT_FRAC_DIGITS, NUMBER},
        {"frac_digits", FRAC_DIGITS, NUMBER},
        {"p_cs_precedes", P_CS_PRECEDES, NUMBER},
        {"p_sep_by_space", P_SEP_BY_SPACE, NUMBER},
        {"n_cs_precedes", N_CS_PRECEDES, NUMBER},
        {"n_sep_by_space", N_SEP_BY_SPACE, NUMBER},
        {"p_sign_posn", P_SIGN_POSN, NUMBER},
        {"n_sign_posn", N_SIGN_POSN, NUMBER},
        {"grouping", GROUPING, GROUPS},
        {"mon_grouping", MON_GROUPING, GROUPS},
    };
    Array *table = array_new_hash(COUNT_OF(fields));
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const char *text = nl_langinfo_l(fields[i].item, current_locale());
        Value value = fields[i].kind == TEXT     ? value_from_chars(text)
                      : fields[i].kind == GROUPS ? grouping_list(text)
                                                 : value_int(*text == '\377' ? SCHAR_MAX : *text);
        array_set_span(&table, span_of(fields[i].name), value);
    }
    return value_array(table);
}

/* Other items are not text, and must not be read as if they were. */
static bool is_text_item(int64_t item)
{
    return item == CODESET || (item >= ABDAY_1 && item <= ERA_T_FMT && item != ERA + 1) ||
           (item >= INT_CURR_SYMBOL && item <= CRNCYSTR) || (item >= DECIMAL_POINT && item <= GROUPING) ||
           (item >= YESEXPR && item <= NOSTR);
}

Value php_nl_langinfo(int64_t item)
{
    if (is_text_item(item))
        return value_from_chars(nl_langinfo_l((nl_item)item, current_locale()));
    builtin_warning("Item '%" PRId64 "' is not valid", item);
    return value_bool(false);
}

Value php_strcoll(String *string1, String *string2)
{
    return value_int(locale_compare(string1, string2));
}
