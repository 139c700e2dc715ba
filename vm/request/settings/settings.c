/* The settings of the engine as a whole. */
#include "vm/heap/heap.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/request/internal.h"
#include "vm/value/string.h"

#include <inttypes.h>

enum { SMALLEST_MEMORY_LIMIT = 2 * 1024 * 1024 };

static bool accept_precision(const IniValue *value)
{
    return value->integer >= -1;
}

static bool accept_assertions(const IniValue *value)
{
    int64_t current = ini_int(&ini_assertions);
    if (current == value->integer || (current >= 0 && value->integer >= 0))
        return true;
    raise_warning("zend.assertions may be completely enabled or disabled only in php.ini");
    return false;
}

static bool accept_non_empty(const IniValue *value)
{
    return value->text->length;
}

static bool accept_param_length(const IniValue *value)
{
    return value->integer >= 0 && value->integer <= 1000000;
}

static bool accept_charset(const IniValue *value)
{
    return strcspn(value->text->data, "\r\n") == value->text->length;
}

static void warn_if_malformed(const char *name, const IniValue *value)
{
    String *complaint;
    ini_parse_quantity(string_span(value->text), &complaint);
    if (complaint)
        raise_warning("Invalid \"%s\" setting. %s", name, complaint->data);
    string_release_nullable(complaint);
}

static bool accept_fiber_stack_size(const IniValue *value)
{
    warn_if_malformed("fiber.stack_size", value);
    if (value->integer < 0)
        raise_warning("fiber.stack_size must be a positive number");
    return value->integer >= 0;
}

INI_SETTING(ini_max_memory_limit, .name = "max_memory_limit", .default_text = "-1", .access = INI_SYSTEM);

static size_t bytes_allowed_by(int64_t setting)
{
    return setting < 0 ? SIZE_MAX : (size_t)setting;
}

static bool apply_memory_limit(const IniValue *value)
{
    warn_if_malformed("memory_limit", value);
    size_t limit = bytes_allowed_by(value->integer), most = bytes_allowed_by(ini_int(&ini_max_memory_limit));
    if (limit > most) {
        if (limit != SIZE_MAX)
            raise_warning("Failed to set memory_limit to %zu bytes. Setting to max_memory_limit instead "
                          "(currently: %zu bytes)",
                          limit, most);
        ini_change(ini_find(SPAN("memory_limit")), ini_string(&ini_max_memory_limit));
        return false;
    }
    if (limit >= SMALLEST_MEMORY_LIMIT && heap_set_limit(limit))
        return true;
    raise_warning("Failed to set memory limit to %" PRId64 " bytes (Current memory usage is %zu bytes)",
                  value->integer, MAX(heap_usage(true), (size_t)SMALLEST_MEMORY_LIMIT));
    return false;
}

static bool apply_error_reporting(const IniValue *value)
{
    request->error_reporting = value->text ? (int32_t)value->integer : E_ALL;
    return true;
}

INI_SETTING(ini_precision, .name = "precision", .default_text = "14", .accept = accept_precision,
            .is_applied_at_start = true);
INI_SETTING(ini_serialize_precision, .name = "serialize_precision", .default_text = "-1",
            .accept = accept_precision, .is_applied_at_start = true);
INI_SETTING(ini_memory_limit, .name = "memory_limit", .default_text = "128M", .accept = apply_memory_limit,
            .is_applied_at_start = true);
INI_SETTING(ini_error_reporting, .name = "error_reporting", .accept = apply_error_reporting,
            .is_applied_at_start = true);
INI_SETTING(ini_enable_gc, .name = "zend.enable_gc", .default_text = "1");
INI_SETTING(ini_assertions, .name = "zend.assertions", .default_text = "1", .accept = accept_assertions);
INI_SETTING(ini_include_path, .name = "include_path", .default_text = ".:", .accept = accept_non_empty);
INI_SETTING(ini_exception_ignore_args, .name = "zend.exception_ignore_args", .default_text = "0");
INI_SETTING(ini_exception_string_param_max_len, .name = "zend.exception_string_param_max_len",
            .default_text = "15", .accept = accept_param_length, .is_applied_at_start = true);
INI_SETTING(ini_fiber_stack_size, .name = "fiber.stack_size", .accept = accept_fiber_stack_size);
INI_SETTING(ini_default_charset, .name = "default_charset", .default_text = "UTF-8",
            .accept = accept_charset);
INI_SETTING(ini_short_open_tag, .name = "short_open_tag", .default_text = "1",
            .access = INI_PERDIR | INI_SYSTEM);

INI_SETTING(ini_multibyte, .name = "zend.multibyte", .default_text = "0", .access = INI_PERDIR);
INI_SETTING(ini_disable_functions, .name = "disable_functions", .default_text = "", .access = INI_SYSTEM);

void settings_start(void)
{
    apply_error_reporting(ini_value(&ini_error_reporting)); /* first, for what the others may report */
    heap_set_limit((size_t)ini_parse_quantity(span_of(ini_memory_limit.default_text), NULL));
    ini_apply_configuration();
    if (ini_int(&ini_max_memory_limit) >= 0 &&
        bytes_allowed_by(ini_int(&ini_memory_limit)) > bytes_allowed_by(ini_int(&ini_max_memory_limit)))
        ini_change(&ini_memory_limit, ini_configured(SPAN("memory_limit")) ? ini_string(&ini_max_memory_limit)
                                                                           : ini_string(&ini_memory_limit));
}
