#include "ext/mbstring/settings.h"

#include "base/trim.h"
#include "ext/mbstring/settings.stub.h"
#include "ext/standard/encoding/settings.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/value/convert.h"

#include <stdlib.h>

/* What mbstring's functions have set; until then the ini settings hold. */
typedef struct Choices {
    const Encoding *internal;
    const Encoding *output;
    bool passes_output;
    bool has_substitute;
    Substitute substitute;
    int64_t illegal_characters;
    EncodingList detect_order;
} Choices;

static RequestState choices_state = {.size = sizeof(Choices)};

static Choices *choices(void)
{
    return request_state(&choices_state);
}

/* Languages */

typedef struct Language {
    const char *names;
    const char *detect_order; /* what "auto" means */
    MailEncodings mail;
} Language;

static const Language languages[] = {
    {"neutral\0", "ASCII,UTF-8", {"UTF-8", "BASE64", "BASE64"}},
    {"uni\0universal\0", "ASCII,UTF-8", {"UTF-8", "BASE64", "BASE64"}},
    {"English\0en\0", "ASCII,UTF-8", {"ISO-8859-1", "Quoted-Printable", "8bit"}},
    {"German\0de\0Deutsch\0", "ASCII,UTF-8", {"ISO-8859-15", "Quoted-Printable", "8bit"}},
    {"Japanese\0ja\0", "ASCII,JIS,UTF-8,EUC-JP,SJIS", {"ISO-2022-JP", "BASE64", "7bit"}},
    {"Korean\0ko\0", "ASCII,UTF-8,EUC-KR,UHC", {"ISO-2022-KR", "BASE64", "7bit"}},
    {"Simplified Chinese\0zh-cn\0", "ASCII,UTF-8,EUC-CN,CP936", {"HZ", "BASE64", "7bit"}},
    {"Traditional Chinese\0zh-tw\0", "ASCII,UTF-8,EUC-TW,BIG-5", {"BIG-5", "BASE64", "8bit"}},
    {"Russian\0ru\0", "ASCII,UTF-8,KOI8-R,Windows-1251,CP866", {"KOI8-R", "Quoted-Printable", "8bit"}},
    {"Armenian\0hy\0", "ASCII,UTF-8,ArmSCII-8", {"ArmSCII-8", "Quoted-Printable", "8bit"}},
    {"Turkish\0tr\0", "ASCII,UTF-8,ISO-8859-9,Windows-1254", {"ISO-8859-9", "Quoted-Printable", "8bit"}},
    {"Ukrainian\0ua\0", "ASCII,UTF-8,KOI8-U", {"KOI8-U", "Quoted-Printable", "8bit"}},
};

static const Language *language_named(Span name)
{
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        if (name_list_has(languages[i].names, name))
            return &languages[i];
    }
    return NULL;
}

static bool accept_language(const IniValue *value)
{
    return value->text && language_named(string_span(value->text));
}

static bool accept_internal_encoding(const IniValue *value)
{
    builtin_deprecated("Use of mbstring.internal_encoding is deprecated");
    if (value->text && value->text->length && !encoding_named(string_span(value->text)))
        builtin_warning("Unknown encoding \"%s\" in ini setting", value->text->data);
    choices()->internal = NULL;
    return true;
}

static bool accept_list(const IniValue *value);

static bool accept_http_input(const IniValue *value)
{
    builtin_deprecated("Use of mbstring.http_input is deprecated");
    if (!value->text || !string_is(value->text, "pass"))
        accept_list(value);
    return true;
}

static bool accept_http_output(const IniValue *value)
{
    builtin_deprecated("Use of mbstring.http_output is deprecated");
    choices()->output = NULL;
    choices()->passes_output = false;
    return true;
}

static bool accept_substitute(const IniValue *value)
{
    choices()->has_substitute = false;
    return true;
}

INI_SETTING(ini_mb_language, .name = "mbstring.language", .default_text = "neutral", .extension = "mbstring",
            .accept = accept_language);
INI_SETTING(ini_mb_internal_encoding, .name = "mbstring.internal_encoding", .extension = "mbstring",
            .accept = accept_internal_encoding, .is_applied_at_start = true);
INI_SETTING(ini_mb_http_input, .name = "mbstring.http_input", .extension = "mbstring",
            .accept = accept_http_input, .is_applied_at_start = true);
INI_SETTING(ini_mb_http_output, .name = "mbstring.http_output", .extension = "mbstring",
            .accept = accept_http_output, .is_applied_at_start = true);
INI_SETTING(ini_mb_substitute, .name = "mbstring.substitute_character", .extension = "mbstring",
            .accept = accept_substitute);
INI_SETTING(ini_mb_detect_order, .name = "mbstring.detect_order", .extension = "mbstring",
            .accept = accept_list, .is_applied_at_start = true);
INI_SETTING(ini_mb_strict_detection, .name = "mbstring.strict_detection", .default_text = "0",
            .extension = "mbstring");

static const Language *current_language(void)
{
    const Language *language = language_named(string_span(ini_string(&ini_mb_language)));
    return language ? language : &languages[0];
}

const MailEncodings *mail_encodings(void)
{
    return &current_language()->mail;
}

Value php_mb_language(String *language)
{
    if (!language)
        return value_from_chars(current_language()->names);
    if (ini_change(&ini_mb_language, language))
        return value_bool(true);
    ini_change(&ini_mb_language, LITERAL("neutral"));
    return throw_argument_value_error(1, "must be a valid language, \"%s\" given", language->data);
}

/* The internal and the output encoding */

static const Encoding *encoding_or_utf8(const String *name)
{
    const Encoding *encoding = string_is(name, "UTF-8") ? NULL : encoding_named(string_span(name));
    return encoding ? encoding : encoding_utf8();
}

const String *internal_encoding_setting(void)
{
    const String *own = ini_value(&ini_mb_internal_encoding)->text;
    return own && own->length ? own : configured_internal_encoding();
}

const Encoding *internal_encoding(void)
{
    const Encoding *chosen = choices()->internal;
    return chosen ? chosen : encoding_or_utf8(internal_encoding_setting());
}

const Encoding *output_encoding(void)
{
    if (choices()->output || choices()->passes_output)
        return choices()->output;
    const String *name = ini_string(&ini_mb_http_output);
    if (!name->length)
        name = configured_output_encoding();
    return string_is(name, "pass") ? NULL : encoding_or_utf8(name);
}

static const Encoding *require_encoding(const String *name)
{
    const Encoding *encoding = encoding_named(span_of(name->data));
    if (!encoding)
        throw_argument_value_error(1, "must be a valid encoding, \"%s\" given", name->data);
    return encoding;
}

Value php_mb_internal_encoding(String *name)
{
    if (!name)
        return value_from_chars(internal_encoding()->name);
    const Encoding *encoding = require_encoding(name);
    if (encoding)
        choices()->internal = encoding;
    return value_bool(true);
}

Value php_mb_http_output(String *name)
{
    Choices *chosen = choices();
    if (!name)
        return value_from_chars(output_encoding() ? output_encoding()->name : "pass");
    if (string_has_nul(name))
        return throw_nul_in_argument(1);
    const Encoding *encoding = string_is(name, "pass") ? NULL : require_encoding(name);
    if (!exception_pending()) {
        chosen->output = encoding;
        chosen->passes_output = !encoding;
    }
    return value_bool(true);
}

/* Substitution */

static const char *const substitute_names[] = {
    [SUBSTITUTE_NONE] = "none", [SUBSTITUTE_LONG] = "long", [SUBSTITUTE_ENTITY] = "entity"};

static SubstituteMode substitute_mode_named(const String *name)
{
    SubstituteMode mode = SUBSTITUTE_ENTITY;
    while (mode != SUBSTITUTE_CHARACTER &&
           !span_equal_folded(string_span(name), span_of(substitute_names[mode])))
        mode--;
    return mode;
}

static bool is_scalar_value(int64_t code)
{
    return code >= 0 && code <= UNICODE_MAX && !unicode_is_surrogate((uint32_t)code);
}

int64_t *illegal_character_count(void)
{
    return &choices()->illegal_characters;
}

Substitute current_substitute(void)
{
    if (choices()->has_substitute)
        return choices()->substitute;
    const String *text = ini_string(&ini_mb_substitute);
    char *end;
    int64_t code = strtoll(text->data, &end, 0);
    return (Substitute){substitute_mode_named(text),
                        text->length && !*end && is_scalar_value(code) ? (uint32_t)code : '?'};
}

Value php_mb_substitute_character(Value character)
{
    Substitute substitute = current_substitute();
    if (character.type == TYPE_NULL)
        return substitute.mode ? value_from_chars(substitute_names[substitute.mode])
                               : value_int(substitute.code);
    if (character.type == TYPE_STRING && !(substitute.mode = substitute_mode_named(character.string)))
        return throw_argument_value_error(1, "must be \"none\", \"long\", \"entity\" or a valid codepoint");
    if (character.type == TYPE_INT && !is_scalar_value(character.integer))
        return throw_argument_value_error(1, "is not a valid codepoint");
    choices()->substitute = character.type == TYPE_INT
                                ? (Substitute){SUBSTITUTE_CHARACTER, (uint32_t)character.integer}
                                : substitute;
    choices()->has_substitute = true;
    return value_bool(true);
}

/* Lists of encodings. In place of an argument's position, these two stand for a setting. */

enum { OF_SETTING = 0, OF_SETTING_WITH_WARNING = UINT16_MAX };

static bool add_names(EncodingList *list, Span names, uint32_t position);

static bool add_name(EncodingList *list, Span name, uint32_t position)
{
    bool is_utf8 = span_equal(name, SPAN("UTF-8"));
    if (!is_utf8 && span_equal_folded(name, SPAN("auto")))
        return add_names(list, span_of(current_language()->detect_order), position);
    const Encoding *encoding = is_utf8 ? encoding_utf8() : encoding_named(name);
    if (!encoding) {
        if (position == OF_SETTING_WITH_WARNING)
            builtin_warning("INI setting contains invalid encoding \"%.*s\"", SPAN_ARGS(name));
        else if (position != OF_SETTING)
            throw_argument_value_error(position, "contains invalid encoding \"%.*s\"", SPAN_ARGS(name));
        return false;
    }
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == encoding)
            return true;
    }
    list->items[list->count++] = encoding;
    return true;
}

static bool add_names(EncodingList *list, Span names, uint32_t position)
{
    if (names.length > 2 && names.data[0] == '"' && names.data[names.length - 1] == '"')
        names = (Span){names.data + 1, names.length - 2};
    for (const char *comma; (comma = memchr(names.data, ',', names.length));
         names = span_between(comma + 1, span_end(names))) {
        if (!add_name(list, span_trim(span_between(names.data, comma), ASCII_BLANKS), position))
            return false;
    }
    return add_name(list, span_trim(names, ASCII_BLANKS), position);
}

static bool accept_list(const IniValue *value)
{
    return !value->text || !value->text->length ||
           add_names(&(EncodingList){0}, string_span(value->text), OF_SETTING_WITH_WARNING);
}

void encoding_list_of_setting(EncodingList *list, const String *names)
{
    list->count = 0;
    if (!add_names(list, string_span(names), OF_SETTING))
        list->count = 0;
}

bool encoding_list_parse(EncodingList *list, Value names, uint32_t position)
{
    list->count = 0;
    if (names.type == TYPE_STRING && names.string->length)
        add_names(list, string_span(names.string), position);
    array_each(entry, names.type == TYPE_ARRAY ? names.array : array_empty()) {
        String *name = value_to_string(entry_value(entry));
        bool is_added = name && add_name(list, string_span(name), position);
        string_release_nullable(name);
        if (!is_added)
            break;
    }
    if (!list->count && !exception_pending())
        throw_argument_value_error(position, "must specify at least one encoding");
    return !exception_pending();
}

/* As in PHP, it comes from the settings that the request started with. */
static void configure_detect_order(EncodingList *list)
{
    const char *names = ini_original(&ini_mb_detect_order);
    if (names && add_names(list, span_of(names), OF_SETTING))
        return;
    const Language *language = language_named(span_of(ini_original(&ini_mb_language)));
    list->count = 0;
    add_names(list, span_of((language ? language : languages)->detect_order), OF_SETTING);
}

void current_detect_order(EncodingList *list)
{
    EncodingList *chosen = &choices()->detect_order;
    if (!chosen->count)
        configure_detect_order(chosen);
    list->count = chosen->count;
    for (size_t i = 0; i < chosen->count; i++)
        list->items[i] = chosen->items[i];
}

bool current_input_encodings(EncodingList *list)
{
    const String *names = ini_string(&ini_mb_http_input);
    names = names->length ? names : configured_input_encoding();
    encoding_list_of_setting(list, names);
    return list->count || string_is(names, "pass");
}

Value php_mb_detect_order(Value encodings)
{
    EncodingList list;
    if (encodings.type != TYPE_NULL) {
        if (encoding_list_parse(&list, encodings, 1))
            choices()->detect_order = list;
        return value_bool(true);
    }
    current_detect_order(&list);
    Array *names = array_new(list.count);
    for (size_t i = 0; i < list.count; i++)
        array_push_reserved(names, value_from_chars(list.items[i]->name));
    return value_array(names);
}

Value php_mb_list_encodings(void)
{
    Array *names = array_empty();
    for (size_t i = 0; encoding_at(i); i++)
        array_append(&names, value_from_chars(encoding_at(i)->name));
    return value_array(names);
}

Value php_mb_encoding_aliases(String *name)
{
    const Encoding *encoding = encoding_argument(name, 1);
    if (!encoding)
        return value_thrown();
    Array *aliases = array_empty();
    for (const char *alias = strchr(encoding->name, '\0') + 1; *alias; alias = strchr(alias, '\0') + 1)
        array_append(&aliases, value_from_chars(alias));
    return value_array(aliases);
}

Value php_mb_preferred_mime_name(String *name)
{
    const Encoding *encoding = require_encoding(name);
    if (encoding && *encoding->mime_name)
        return value_from_chars(encoding->mime_name);
    if (encoding)
        builtin_warning("No MIME preferred name corresponding to \"%s\"", name->data);
    return value_bool(false);
}
