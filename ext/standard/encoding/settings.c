#include "ext/standard/encoding/settings.h"

#include "vm/request/ini.h"

INI_SETTING(ini_internal_encoding, .name = "internal_encoding");
INI_SETTING(ini_input_encoding, .name = "input_encoding");
INI_SETTING(ini_output_encoding, .name = "output_encoding");

static String *or_default_charset(IniSetting *setting)
{
    String *name = ini_value(setting)->text;
    return name && name->length ? name : ini_string(&ini_default_charset);
}

String *configured_internal_encoding(void)
{
    return or_default_charset(&ini_internal_encoding);
}

String *configured_input_encoding(void)
{
    return or_default_charset(&ini_input_encoding);
}

String *configured_output_encoding(void)
{
    return or_default_charset(&ini_output_encoding);
}

bool name_list_has(const char *list, Span name)
{
    for (; *list; list += strlen(list) + 1) {
        if (span_equal_folded(span_of(list), name))
            return true;
    }
    return false;
}
