/* The settings of sessions, which cannot change while one is active or once headers have been sent. */
#include "ext/session/session.h"
#include "ext/session/settings.stub.h"
#include "vm/object/exception.h"
#include "vm/request/environment.h"
#include "vm/request/lifecycle.h"
#include "vm/request/output.h"
#include "vm/value/convert.h"

enum { MIN_ID_LENGTH = 22, USUAL_ID_LENGTH = 32, MIN_ID_BITS = 4, MAX_ID_BITS = 6 };

bool session_is_too_late(const char *complaint)
{
    SourceLocation start;
    if (!output_has_started(&start))
        return false;
    if (start.file)
        builtin_warning("%s after headers have already been sent (sent from %s on line %u)", complaint,
                        start.file->data, start.line);
    else
        builtin_warning("%s after headers have already been sent", complaint);
    return true;
}

bool session_may_change(const char *subject)
{
    String *complaint = string_printf("Session %s cannot be changed", subject);
    String *origin = session_is_active() ? session_origin() : NULL;
    if (origin)
        builtin_warning("%s when a session is active (%s)", complaint->data, origin->data);
    bool may = !origin && !session_is_too_late(complaint->data);
    string_release_nullable(origin);
    string_release(complaint);
    return may;
}

/* The host's configuration is taken before any function runs, perhaps after a message about it. */
bool session_accept_any(const IniValue *value)
{
    return !running_function() || session_may_change("ini settings");
}

/* A server's configuration would otherwise be complained of in every request. */
static void complain(ErrorLevel level, const char *message)
{
    if (running_function() || !request_host()->web)
        builtin_diagnostic(level, "%s", message);
}

static bool accept_if(const IniValue *value, bool is_good, const char *complaint)
{
    if (!session_accept_any(value))
        return false;
    if (!is_good)
        complain(E_WARNING, complaint);
    return is_good;
}

static bool accept_deprecated(const IniValue *value, bool is_deprecated, const char *complaint)
{
    if (!session_accept_any(value))
        return false;
    if (is_deprecated)
        complain(E_DEPRECATED, complaint);
    return true;
}

static bool accept_name(const IniValue *value)
{
    const String *name = value->text;
    String *complaint =
        string_printf("session.name \"%s\" must not be numeric, empty, contain null bytes or any of "
                      "the following characters \"=,;.[ \\t\\r\\n\\013\\014\"",
                      name->data);
    bool is_good = name->length && numeric_value(string_span(name)).type == TYPE_UNDEF &&
                   strcspn(name->data, "=,;.[ \t\r\n\013\014") == name->length;
    is_good = accept_if(value, is_good, complaint->data);
    string_release(complaint);
    return is_good;
}

static bool accept_save_path(const IniValue *value)
{
    const char *directory = value->text->data;
    for (int i = 0; i < 2 && strchr(directory, ';'); i++)
        directory = strchr(directory, ';') + 1;
    return session_accept_any(value) && strlen(value->text->data) == value->text->length &&
           (!*directory || path_is_permitted(directory));
}

/* Set while session_set_save_handler changes the setting, and from then on. */
typedef struct StoreChoice {
    bool is_choosing, has_chosen;
} StoreChoice;

static RequestState choice_state = {.size = sizeof(StoreChoice)};

static bool accept_save_handler(const IniValue *value)
{
    const char *name = value->text->data;
    if (((StoreChoice *)request_state(&choice_state))->is_choosing)
        return true;
    if (!session_accept_any(value))
        return false;
    if (strcasecmp(name, script_store.name) == 0)
        builtin_warning("Session save handler \"user\" cannot be set by ini_set()");
    else if (strcasecmp(name, file_store.name) != 0)
        builtin_warning("Session save handler \"%s\" cannot be found", name);
    else
        return true;
    return false;
}

static bool accept_serializer(const IniValue *value)
{
    if (!session_accept_any(value))
        return false;
    if (!session_format_exists(value->text))
        builtin_warning("Serialization handler \"%s\" cannot be found", value->text->data);
    return session_format_exists(value->text);
}

static bool accept_probability(const IniValue *value)
{
    return accept_if(value, value->integer >= 0, "session.gc_probability must be greater than or equal to 0");
}

static bool accept_divisor(const IniValue *value)
{
    return accept_if(value, value->integer > 0, "session.gc_divisor must be greater than 0");
}

static bool accept_id_length(const IniValue *value)
{
    return accept_deprecated(value, value->integer != USUAL_ID_LENGTH,
                             "session.sid_length INI setting is deprecated") &&
           accept_if(value, value->integer >= MIN_ID_LENGTH && value->integer <= MAX_SESSION_ID_LENGTH,
                     "session.configuration \"session.sid_length\" must be between 22 and 256");
}

static bool accept_id_bits(const IniValue *value)
{
    return accept_deprecated(value, value->integer != MIN_ID_BITS,
                             "session.sid_bits_per_character INI setting is deprecated") &&
           accept_if(value, value->integer >= MIN_ID_BITS && value->integer <= MAX_ID_BITS,
                     "session.configuration \"session.sid_bits_per_character\" must be between 4 and 6");
}

static bool accept_only_cookies(const IniValue *value)
{
    return accept_deprecated(value, !value->flag,
                             "Disabling session.use_only_cookies INI setting is deprecated");
}

static bool accept_trans_sid(const IniValue *value)
{
    return accept_deprecated(value, value->flag, "Enabling session.use_trans_sid INI setting is deprecated");
}

static bool accept_referer_check(const IniValue *value)
{
    return accept_deprecated(value, value->text->length,
                             "Usage of session.referer_check INI setting is deprecated");
}

#define CHECKED_SETTING(variable, key, text, check) \
    SESSION_SETTING(variable, key, text, .accept = (check), .is_applied_at_start = true)

SESSION_SETTING(ini_session_save_path, "save_path", "", .accept = accept_save_path);
SESSION_SETTING(ini_session_save_handler, "save_handler", "files", .accept = accept_save_handler);
SESSION_SETTING(ini_session_serializer, "serialize_handler", "php", .accept = accept_serializer);
SESSION_SETTING(ini_session_use_cookies, "use_cookies", "1", .accept = session_accept_any);
SESSION_SETTING(ini_session_strict_mode, "use_strict_mode", "0", .accept = session_accept_any);
SESSION_SETTING(ini_session_lazy_write, "lazy_write", "1", .accept = session_accept_any);
SESSION_SETTING(ini_session_gc_lifetime, "gc_maxlifetime", "1440", .accept = session_accept_any);
CHECKED_SETTING(ini_session_name, "name", "PHPSESSID", accept_name);
CHECKED_SETTING(ini_session_gc_probability, "gc_probability", "1", accept_probability);
CHECKED_SETTING(ini_session_gc_divisor, "gc_divisor", "100", accept_divisor);
CHECKED_SETTING(ini_session_id_length, "sid_length", "32", accept_id_length);
CHECKED_SETTING(ini_session_id_bits, "sid_bits_per_character", "4", accept_id_bits);
CHECKED_SETTING(ini_session_only_cookies, "use_only_cookies", "1", accept_only_cookies);
CHECKED_SETTING(ini_session_trans_sid, "use_trans_sid", "0", accept_trans_sid);
CHECKED_SETTING(ini_session_referer_check, "referer_check", "", accept_referer_check);

const SessionStore *session_configured_store(void)
{
    const char *name = ini_string(&ini_session_save_handler)->data;
    if (strcasecmp(name, file_store.name) == 0)
        return &file_store;
    bool has_chosen = ((StoreChoice *)request_state(&choice_state))->has_chosen;
    return has_chosen && strcmp(name, script_store.name) == 0 ? &script_store : NULL;
}

void session_choose_script_store(void)
{
    StoreChoice *choice = request_state(&choice_state);
    choice->is_choosing = choice->has_chosen = true;
    ini_change(&ini_session_save_handler, LITERAL("user"));
    choice->is_choosing = false;
}

Value session_exchange(IniSetting *setting, String *text, const char *subject)
{
    if (text && !session_may_change(subject))
        return value_bool(false);
    Value old = value_string(string_retain(ini_string(setting)));
    if (text && ini_is_changeable(setting))
        ini_change(setting, text);
    return old;
}

Value php_session_name(String *name)
{
    return session_exchange(&ini_session_name, name, "name");
}

Value php_session_save_path(String *path)
{
    return session_exchange(&ini_session_save_path, path, "save path");
}

Value php_session_module_name(String *module)
{
    if (module && !session_may_change("save handler module"))
        return value_bool(false);
    if (module && strcasecmp(module->data, script_store.name) == 0)
        return throw_argument_value_error(1, "cannot be \"user\"");
    if (module && strcasecmp(module->data, file_store.name) != 0) {
        builtin_warning("Session handler module \"%s\" cannot be found", module->data);
        return value_bool(false);
    }
    const SessionStore *old = session_configured_store();
    if (module && ini_is_changeable(&ini_session_save_handler))
        ini_change(&ini_session_save_handler, module);
    return value_from_chars(old ? old->name : "");
}
