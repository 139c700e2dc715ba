/* Sessions, kept in files and identified by a cookie. */
#pragma once

#include "vm/request/ini.h"
#include "vm/value/string.h"

extern IniSetting ini_session_name, ini_session_save_path, ini_session_serializer, ini_session_use_cookies,
    ini_session_strict_mode, ini_session_lazy_write, ini_session_gc_probability, ini_session_gc_divisor,
    ini_session_gc_lifetime, ini_session_id_length, ini_session_id_bits;

bool session_is_active(void);

/* Headers */

void session_send_cookie(const String *id);
void session_send_cache_headers(void);

/* The format of session.serialize_handler. Both may run PHP code. */

/* NULL on failure. */
String *session_serialize(Array *variables);
/* Adds to the array in the reference, or replaces it. */
bool session_unserialize(Ref *variables, const String *data);

/* Files. Those that fail warn. */

bool session_id_is_valid(const String *id);
bool session_file_exists(const String *id);
/* Makes the file if need be, and waits for its lock, which closing gives up. A descriptor, or -1. */
int session_file_open(const String *id);
String *session_file_read(int file);
bool session_file_write(int file, const String *data);
bool session_file_delete(const String *id);
/* Deletes those past session.gc_maxlifetime. Their number, or -1. */
int64_t session_files_collect(void);
