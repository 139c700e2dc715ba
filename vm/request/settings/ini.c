/* The values of ini settings within a request. */
#include "vm/request/ini.h"

#include "base/chars.h"
#include "base/trim.h"
#include "vm/request/internal.h"
#include "vm/value/intern.h"
#include "vm/value/string_builder.h"

#include <ctype.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's names for the ends of a section
extern IniSetting *const __start_kiln_ini[], *const __stop_kiln_ini[];

IniSetting *const *ini_settings(size_t *count)
{
    *count = (size_t)(__stop_kiln_ini - __start_kiln_ini);
    return __start_kiln_ini;
}

static IniSetting *search_settings(Span name)
{
    if (!name.length)
        return NULL;
    for (IniSetting *const *setting = __start_kiln_ini; setting < __stop_kiln_ini; setting++) {
        if ((*setting)->name[0] == name.data[0] && span_equal(span_of((*setting)->name), name))
            return *setting;
    }
    return NULL;
}

/* Libraries ask for the same few settings again and again, so the last one found for each hash is kept. */
IniSetting *ini_find(Span name)
{
    static _Atomic(IniSetting *) recent[64];
    _Atomic(IniSetting *) *entry = &recent[bytes_hash(name) % COUNT_OF(recent)];
    IniSetting *setting = atomic_load_explicit(entry, memory_order_relaxed);
    if (setting && span_equal(span_of(setting->name), name))
        return setting;
    setting = search_settings(name);
    if (setting)
        atomic_store_explicit(entry, setting, memory_order_relaxed);
    return setting;
}

static const ConfiguredSetting *find_configured(Span name)
{
    const RequestHost *host = request_host();
    for (size_t i = host->setting_count; i-- > 0;) {
        if (span_equal(span_of(host->settings[i].name), name))
            return &host->settings[i];
    }
    return NULL;
}

const char *ini_configured(Span name)
{
    const ConfiguredSetting *configured = find_configured(name);
    return configured ? configured->value : NULL;
}

bool ini_is_changeable(const IniSetting *setting)
{
    const ConfiguredSetting *configured = find_configured(span_of(setting->name));
    return (!setting->access || setting->access & INI_USER) && !(configured && configured->is_locked);
}

const char *ini_original(const IniSetting *setting)
{
    const char *configured = ini_configured(span_of(setting->name));
    return configured ? configured : setting->default_text;
}

bool ini_parse_bool(Span text)
{
    if (span_equal_folded(text, SPAN("on")) || span_equal_folded(text, SPAN("yes")) ||
        span_equal_folded(text, SPAN("true")))
        return true;
    size_t i = 0;
    while (i < text.length && (isspace((unsigned char)text.data[i]) || strchr("+-0", text.data[i])))
        i++;
    return i < text.length && isdigit((unsigned char)text.data[i]);
}

static int multiplier_shift(char suffix)
{
    switch (ascii_lower(suffix)) {
    case 'k': return 10;
    case 'm': return 20;
    case 'g': return 30;
    default: return 0;
    }
}

/* The digits at the start of a quantity. */
typedef struct Magnitude {
    uint64_t value;
    size_t first_digit, end;
    bool is_negative, has_overflowed, has_prefix;
} Magnitude;

static Magnitude read_magnitude(Span text)
{
    Magnitude result = {.is_negative = text.data[0] == '-'};
    size_t i = result.is_negative || text.data[0] == '+';
    unsigned base = 10;
    if (i + 1 < text.length && text.data[i] == '0') {
        char marker = ascii_lower(text.data[i + 1]);
        base = marker == 'x' ? 16 : marker == 'b' ? 2 : 8;
        result.has_prefix = marker == 'x' || marker == 'b' || marker == 'o';
        i += result.has_prefix ? 2 : 0;
    }
    for (result.first_digit = i; i < text.length && char_digit_value(text.data[i]) < base; i++) {
        if (__builtin_mul_overflow(result.value, base, &result.value) ||
            __builtin_add_overflow(result.value, char_digit_value(text.data[i]), &result.value)) {
            result.has_overflowed = true;
            result.value = UINT64_MAX;
        }
    }
    result.end = i;
    return result;
}

/* Shows what may be invisible, such as a no-break space. */
static String *escaped(Span text)
{
    StringBuilder shown = {0};
    for (size_t i = 0; i < text.length; i++)
        builder_printf(&shown, text.data[i] & 0x80 ? "\\x%02X" : "%c", (uint8_t)text.data[i]);
    return builder_finish(&shown);
}

static String *describe_bad_quantity(Span written, Span text, Magnitude number, bool has_overflowed)
{
    Span suffix = span_trim((Span){text.data + number.end, text.length - number.end}, ASCII_SPACES);
    if (number.end == number.first_digit)
        return string_printf(
            "Invalid quantity \"%.*s\": no %s, interpreting as \"0\" for backwards compatibility",
            SPAN_ARGS(written), number.has_prefix ? "digits after base prefix" : "valid leading digits");
    char last = text.data[text.length - 1];
    int kept = (int)(suffix.data - written.data);
    if (suffix.length && !multiplier_shift(last))
        return string_printf("Invalid quantity \"%.*s\": unknown multiplier \"%c\", interpreting as \"%.*s\" "
                             "for backwards compatibility",
                             SPAN_ARGS(written), last, kept, written.data);
    if (suffix.length > 1)
        return string_printf(
            "Invalid quantity \"%.*s\", interpreting as \"%.*s%c\" for backwards compatibility",
            SPAN_ARGS(written), kept, written.data, last);
    if (has_overflowed)
        return string_printf("Invalid quantity \"%.*s\": value is out of range, using overflow result for "
                             "backwards compatibility",
                             SPAN_ARGS(written));
    return NULL;
}

int64_t ini_parse_quantity(Span text, String **complaint)
{
    if (complaint)
        *complaint = NULL;
    Span trimmed = span_trim(text, ASCII_SPACES);
    if (!trimmed.length)
        return 0;
    Magnitude number = read_magnitude(trimmed);
    int shift = number.end < trimmed.length ? multiplier_shift(trimmed.data[trimmed.length - 1]) : 0;
    uint64_t largest = (uint64_t)INT64_MAX + number.is_negative;
    if (complaint)
        *complaint = describe_bad_quantity(text, trimmed, number,
                                           number.has_overflowed || number.value > largest >> shift);
    if (complaint && *complaint) {
        String *plain = *complaint;
        *complaint = escaped(string_span(plain));
        string_release(plain);
    }
    return (int64_t)((number.is_negative ? -number.value : number.value) << shift);
}

static IniValue parse_value(String *text)
{
    Span bytes = text ? string_span(text) : SPAN("");
    return (IniValue){text, ini_parse_quantity(bytes, NULL), ini_parse_bool(bytes), true};
}

static IniValue parse_chars(const char *text)
{
    return parse_value(text ? string_intern_briefly(span_of(text)) : NULL);
}

static IniValue *touch_value(IniSetting *setting)
{
    uint32_t unset = 0;
    if (!setting->cell)
        atomic_compare_exchange_strong(&setting->cell, &unset, cell_reserve(sizeof(IniValue)).bytes);
    CellOffset cell = {setting->cell};
    IniValue *value = cell_address(cell);
    if (!value->is_loaded)
        cell_touch(cell, sizeof(IniValue));
    return value;
}

static void store_value(IniSetting *setting, IniValue next)
{
    IniValue *value = touch_value(setting);
    string_release_nullable(value->text);
    *value = next;
}

const IniValue *ini_load(IniSetting *setting)
{
    IniValue *value = touch_value(setting);
    *value = parse_chars(ini_original(setting));
    return value;
}

String *ini_string(IniSetting *setting)
{
    String *text = ini_value(setting)->text;
    return text ? text : string_empty();
}

bool ini_change(IniSetting *setting, String *text)
{
    const IniValue *old = ini_value(setting);
    IniValue value = old->text && string_equal(old->text, text) ? *old : parse_value(text);
    value.text = text;
    if (setting->accept && !setting->accept(&value))
        return false;
    string_retain(text);
    store_value(setting, value);
    return true;
}

void ini_restore(IniSetting *setting)
{
    IniValue value = parse_chars(ini_original(setting));
    if (!setting->is_applied_at_start || setting->accept(&value))
        store_value(setting, value);
}

void ini_apply_configuration(void)
{
    const RequestHost *host = request_host();
    request->is_configuring = true;
    for (size_t i = 0; i < host->setting_count; i++) {
        IniSetting *setting = ini_find(span_of(host->settings[i].name));
        if (!setting || !setting->is_applied_at_start || ini_original(setting) != host->settings[i].value)
            continue;
        IniValue value = parse_chars(host->settings[i].value);
        store_value(setting, setting->accept(&value) ? value : parse_chars(setting->default_text));
    }
    request->is_configuring = false;
}
