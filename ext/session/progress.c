/*
 * session.upload_progress. A request runs only once it has arrived whole, as behind nginx, so all that there
 * is to see is the record of a finished upload, which stays if session.upload_progress.cleanup is off.
 */
#include "ext/session/session.h"
#include "ext/standard/web/web.h"
#include "vm/array/array.h"

#include <stdlib.h>
#include <time.h>

static bool accept_frequency(const IniValue *value)
{
    long number = strtol(value->text->data, NULL, 10);
    bool is_past_whole = number > 100 && value->text->data[value->text->length - 1] == '%';
    if (number < 0 || is_past_whole)
        builtin_warning("session.upload_progress.freq must be %s",
                        number < 0 ? "greater than or equal to 0" : "less than or equal to 100%");
    return number >= 0 && !is_past_whole;
}

#define PROGRESS_SETTING(variable, key, text, ...) \
    SESSION_SETTING(variable, "upload_progress." key, text, .access = INI_PERDIR, __VA_ARGS__)

PROGRESS_SETTING(ini_progress_enabled, "enabled", "1");
PROGRESS_SETTING(ini_progress_cleanup, "cleanup", "1");
PROGRESS_SETTING(ini_progress_prefix, "prefix", "upload_progress_");
PROGRESS_SETTING(ini_progress_name, "name", "PHP_SESSION_UPLOAD_PROGRESS");
PROGRESS_SETTING(ini_progress_frequency, "freq", "1%", .accept = accept_frequency,
                 .is_applied_at_start = true);
PROGRESS_SETTING(ini_progress_interval, "min_freq", "1");

Array *session_upload_progress(String **key)
{
    const Array *files = multipart_upload_records();
    if (!files || !ini_bool(&ini_progress_enabled) || ini_bool(&ini_progress_cleanup))
        return NULL;
    Array *fields = web_superglobal(LITERAL("_POST"));
    const Value *name = array_find_string(fields, ini_string(&ini_progress_name));
    *key = name && name->type == TYPE_STRING ? string_concat(ini_string(&ini_progress_prefix), name->string)
                                             : NULL;
    array_release(fields);
    if (!*key)
        return NULL;
    Value length = value_int(strtoll(web_parameter_or_empty("CONTENT_LENGTH"), NULL, 10));
    Array *progress = array_empty();
    array_set_field(&progress, "start_time", value_int(time(NULL)));
    array_set_field(&progress, "content_length", length);
    array_set_field(&progress, "bytes_processed", length);
    array_set_field(&progress, "done", value_bool(true));
    array_set_field(&progress, "files", value_array(array_retain((Array *)files)));
    return progress;
}
