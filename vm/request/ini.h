/*
 * Ini settings. Each is defined once, where it is used, and the linker gathers them:
 *
 *     INI_SETTING(ini_backtrack_limit, .name = "pcre.backtrack_limit", .default_text = "1000000");
 *     int64_t limit = ini_int(&ini_backtrack_limit);
 *
 * Other files say `extern IniSetting ini_backtrack_limit;`. A request loads a value, from the host's
 * configuration or the default, when it first reads it; after that a read is a few loads.
 */
#pragma once

#include "vm/request/request.h"

/* Who may change a setting; the values that ini_get_all shows. */
typedef enum IniAccess { INI_USER = 1, INI_PERDIR = 2, INI_SYSTEM = 4, INI_ALL = 7 } IniAccess;

typedef struct IniValue {
    String *text;    /* NULL if it has no value */
    int64_t integer; /* the text as a quantity, such as "128M" */
    bool flag;       /* the text as a boolean, such as "On" */
    bool is_loaded;
} IniValue;

typedef struct IniSetting {
    const char *name;
    const char *default_text; /* may be NULL */
    const char *extension;    /* NULL for Core */
    IniAccess access;         /* zero for INI_ALL */
    /* Optional. Is shown a value that ini_set is about to store, and may warn; false refuses it. */
    bool (*accept)(const IniValue *value);
    /* If set, `accept` also sees a value from the host's configuration, at the start of each request, and
     * the original value, whose text may be NULL, when that is restored. */
    bool is_applied_at_start;
    _Atomic uint32_t cell;
} IniSetting;

#define INI_SETTING(variable, ...) \
    IniSetting variable = {__VA_ARGS__}; \
    static IniSetting *const variable##_entry __attribute__((used, retain, section("kiln_ini"))) = &(variable)

const IniValue *ini_load(IniSetting *setting) COLD __attribute__((returns_nonnull));

static inline const IniValue *ini_value(IniSetting *setting)
{
    uint32_t offset = atomic_load_explicit(&setting->cell, memory_order_relaxed);
    const IniValue *value = cell_address((CellOffset){offset});
    return LIKELY(offset && value->is_loaded) ? value : ini_load(setting);
}

static inline int64_t ini_int(IniSetting *setting)
{
    return ini_value(setting)->integer;
}

static inline bool ini_bool(IniSetting *setting)
{
    return ini_value(setting)->flag;
}

/* Borrowed, until the setting changes; the empty string if it has no value. */
String *ini_string(IniSetting *setting) __attribute__((returns_nonnull));

/* NULL if there is none. */
IniSetting *ini_find(Span name);
/* In no particular order. */
IniSetting *const *ini_settings(size_t *count);
/* For the rest of the request, whatever its `access`. False if the setting refused the value. */
bool ini_change(IniSetting *setting, String *text);
void ini_restore(IniSetting *setting);
/* What a request starts with; may be NULL. */
const char *ini_original(const IniSetting *setting);
/* What the host's configuration says for any name, or NULL. */
const char *ini_configured(Span name);

/* Whether ini_set may change it. */
bool ini_is_changeable(const IniSetting *setting);

bool ini_parse_bool(Span text);
/* If the text is malformed and `complaint` is not NULL, that receives PHP's owned message; otherwise NULL. */
int64_t ini_parse_quantity(Span text, String **complaint);

/* The engine's own settings. */
extern IniSetting ini_precision, ini_serialize_precision, ini_enable_gc, ini_assertions, ini_include_path,
    ini_exception_ignore_args, ini_exception_string_param_max_len, ini_fiber_stack_size, ini_default_charset,
    ini_short_open_tag, ini_html_errors, ini_error_reporting, ini_ignore_user_abort;
