/* What the files of the session extension share. */
#pragma once

#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/value/string.h"

extern IniSetting ini_session_name, ini_session_save_path, ini_session_save_handler, ini_session_serializer,
    ini_session_use_cookies, ini_session_only_cookies, ini_session_trans_sid, ini_session_referer_check,
    ini_session_strict_mode, ini_session_lazy_write, ini_session_gc_probability, ini_session_gc_divisor,
    ini_session_gc_lifetime, ini_session_id_length, ini_session_id_bits;

#define SESSION_SETTING(variable, key, text, ...) \
    INI_SETTING(variable, .name = "session." key, .default_text = text, .extension = "session", __VA_ARGS__)

enum { MAX_SESSION_ID_LENGTH = 256 };

/* Where sessions are kept. Any of these may run PHP code, and those that fail may have warned or thrown. */
typedef struct SessionStore {
    const char *name;
    bool (*open)(String *path, String *session_name);
    bool (*close)(void);
    String *(*read)(String *id); /* NULL on failure */
    bool (*write)(String *id, String *data);
    bool (*touch)(String *id, String *data); /* in place of writing what has not changed */
    bool (*destroy)(String *id);
    int64_t (*collect)(int64_t lifetime); /* how many it deleted, or -1 */
    String *(*create_id)(void);           /* NULL on failure */
    bool (*knows)(String *id, bool if_unable_to_tell);
} SessionStore;

extern const SessionStore file_store, script_store;

/* session.c */

bool session_is_active(void);
/* Says where the active session began, for a message. Owned. */
String *session_origin(void);
/* After the request's input has been read. */
void session_prepare_request(void);

/* settings.c */

/* False after a warning that "Session <subject> cannot be changed". */
bool session_may_change(const char *subject);
/* If headers have been sent, warns that "<complaint> after headers have already been sent". */
bool session_is_too_late(const char *complaint);
bool session_accept_any(const IniValue *value);
/* Gives the old text, or false. `text` may be NULL. */
Value session_exchange(IniSetting *setting, String *text, const char *subject);
/* What session.save_handler names, or NULL. */
const SessionStore *session_configured_store(void);
void session_choose_script_store(void);

/* id.c */

bool session_id_is_valid(const String *id);
/* NULL if it threw. */
String *session_random_id(void);

typedef enum IdSource { ID_FROM_NOWHERE, ID_FROM_COOKIE, ID_FROM_FORM } IdSource;

/* The id that the client offers, owned; or NULL. */
String *session_offered_id(IdSource *source);
/* Passes the id on in SID and in links, as far as the settings ask. */
void session_publish_id(String *id, bool is_in_cookie);

/* headers.c */

void session_send_cookie(const String *id);
/* False, after a warning, if it is too late. */
bool session_send_cache_headers(void);

/* format.c: that of session.serialize_handler. The last two may run PHP code. */

bool session_format_exists(const String *name);
/* NULL on failure. */
String *session_serialize(Array *variables);
/* Adds to the array in the reference, or replaces it. */
bool session_unserialize(Ref *variables, const String *data);

/* handlers.c */

/* Whether one of the script's callbacks is running. */
bool script_store_is_busy(void);
/* For a message: the callback that `touch` or `write` calls. Owned. */
String *script_store_describe_writer(bool is_touch);
/* Lets the callbacks run again, should a fatal error have left one. */
void script_store_recover(void);

/* progress.c */

/* What session.upload_progress leaves in the session, with its key in *key; or NULL. */
Array *session_upload_progress(String **key);
