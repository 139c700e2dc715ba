/* Reading and changing ini settings. */
#include "vm/request/ini.h"
#include "ext/standard/ini/ini.stub.h"
#include "ext/standard/ini/ini_parser.h"
#include "ext/standard/stream/stream.h"
#include "vm/array/array.h"
#include "vm/builtin/registry.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <stdlib.h>

/* Settings that libraries read to learn about their surroundings. Nothing in the engine acts on them. */
INI_SETTING(ini_docref_ext, .name = "docref_ext", .default_text = "");
INI_SETTING(ini_docref_root, .name = "docref_root", .default_text = "");
INI_SETTING(ini_max_input_time, .name = "max_input_time", .default_text = "-1",
            .access = INI_PERDIR | INI_SYSTEM);

static IniAccess access_of(const IniSetting *setting)
{
    return setting->access ? setting->access : INI_ALL;
}

static Value current_text(IniSetting *setting)
{
    return value_string(string_retain(ini_string(setting)));
}

Value php_ini_get(String *option)
{
    IniSetting *setting = ini_find(string_span(option));
    return setting ? current_text(setting) : value_bool(false);
}

static int compare_setting_names(const void *left, const void *right)
{
    return strcasecmp((*(IniSetting *const *)left)->name, (*(IniSetting *const *)right)->name);
}

static Value describe_setting(IniSetting *setting, bool details)
{
    Value local = ini_value(setting)->text ? current_text(setting) : value_null();
    if (!details)
        return local;
    const char *original = ini_original(setting);
    Array *description = array_empty();
    array_set_field(&description, "global_value", original ? value_from_chars(original) : value_null());
    array_set_field(&description, "local_value", local);
    array_set_field(&description, "access", value_int(access_of(setting)));
    return value_array(description);
}

Value php_ini_get_all(String *extension, bool details)
{
    if (extension && !extension_find(string_span(extension))) {
        builtin_warning("Extension \"%s\" cannot be found", extension->data);
        return value_bool(false);
    }
    size_t count;
    IniSetting *const *settings = ini_settings(&count);
    IniSetting *sorted[count];
    memcpy(sorted, settings, sizeof(sorted));
    qsort(sorted, count, sizeof(IniSetting *), compare_setting_names);
    bool wants_all = !extension || strcasecmp(extension->data, "core") == 0;
    Array *result = array_empty();
    for (size_t i = 0; i < count; i++) {
        if (wants_all || (sorted[i]->extension && strcasecmp(sorted[i]->extension, extension->data) == 0))
            array_set_span(&result, span_of(sorted[i]->name), describe_setting(sorted[i], details));
    }
    return value_array(result);
}

/* The old value, or false. */
static Value change(IniSetting *setting, Value value)
{
    if (!setting || !ini_is_changeable(setting))
        return value_bool(false);
    Value previous = current_text(setting);
    String *text = value_to_string(value);
    bool is_changed = text && ini_change(setting, text);
    string_release_nullable(text);
    if (is_changed)
        return previous;
    value_release(previous);
    return value_bool(false);
}

Value php_ini_set(String *option, Value value)
{
    if (value.type == TYPE_ARRAY || value.type == TYPE_OBJECT || value.type == TYPE_RESOURCE)
        return throw_argument_type_error(2, "must be of type string|int|float|bool|null");
    return change(ini_find(string_span(option)), value);
}

Value php_ini_restore(String *option)
{
    IniSetting *setting = ini_find(string_span(option));
    if (setting && access_of(setting) & INI_USER)
        ini_restore(setting);
    return value_null();
}

Value php_ini_parse_quantity(String *shorthand)
{
    String *complaint;
    int64_t quantity = ini_parse_quantity(string_span(shorthand), &complaint);
    if (complaint)
        raise_message(E_WARNING, running_location(), complaint);
    return value_int(quantity);
}

Value php_get_cfg_var(String *option)
{
    const char *value = ini_configured(string_span(option));
    return value ? value_from_chars(value) : value_bool(false);
}

Value php_set_include_path(String *include_path)
{
    return change(&ini_include_path, value_string(include_path));
}

Value php_get_include_path(void)
{
    return current_text(&ini_include_path);
}

Value php_set_time_limit(int64_t seconds)
{
    Value previous = change(ini_find(SPAN("max_execution_time")), value_int(seconds));
    value_release(previous);
    return value_bool(previous.type == TYPE_STRING);
}

static Value parse(const String *text, const char *file, bool process_sections, int64_t scanner_mode)
{
    if (scanner_mode < INI_SCANNER_NORMAL || scanner_mode > INI_SCANNER_TYPED) {
        raise_warning("Invalid scanner mode");
        return value_bool(false);
    }
    String *error;
    Array *entries = ini_parse(span_of(text->data), file, process_sections, (IniScanner)scanner_mode, &error);
    if (entries)
        return value_array(entries);
    raise_warning("%s\n", error->data);
    string_release(error);
    return value_bool(false);
}

Value php_parse_ini_string(String *ini_string, bool process_sections, int64_t scanner_mode)
{
    return parse(ini_string, "Unknown", process_sections, scanner_mode);
}

Value php_parse_ini_file(String *filename, bool process_sections, int64_t scanner_mode)
{
    if (!filename->length)
        return throw_empty_argument(1);
    String *text = stream_read_file(filename, OPEN_REPORTS_ERRORS | OPEN_USES_INCLUDE_PATH);
    if (!text)
        return value_bool(false);
    Value result = parse(text, filename->data, process_sections, scanner_mode);
    string_release(text);
    return result;
}

Value php_php_ini_loaded_file(void)
{
    const char *path = ini_configured(SPAN("cfg_file_path"));
    return path ? value_from_chars(path) : value_bool(false);
}

Value php_php_ini_scanned_files(void)
{
    const char *list = ini_configured(SPAN("cfg_scanned_files"));
    return list ? value_string(string_printf("%s\n", list)) : value_bool(false);
}
