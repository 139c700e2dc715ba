/* How a request starts, runs its script and ends. */
#pragma once

#include "vm/request/request.h"

typedef struct ConfiguredSetting {
    const char *name, *value;
    bool is_locked; /* the script may not change it */
} ConfiguredSetting;

typedef struct WebParameter {
    const char *name, *value;
} WebParameter;

typedef struct ResponseHead {
    int status;
    const char *reason; /* or NULL */
    const char *const *headers;
    size_t header_count;
} ResponseHead;

/* What the host of an HTTP request provides besides. The callbacks get the RequestHost's `data`. */
typedef struct WebHost {
    const WebParameter *parameters; /* CGI's */
    size_t parameter_count;
    size_t (*read_body)(void *data, char *bytes, size_t capacity); /* zero at the end */
    void (*write_head)(void *data, const ResponseHead *head);
    void (*flush)(void *data);
    void (*end_response)(void *data);
} WebHost;

/* What the host provides. It outlives the request. */
typedef struct RequestHost {
    /* False if the reader has gone, which ends the script. */
    bool (*write_output)(void *data, Span bytes);
    void (*write_error)(void *data, Span bytes);
    void *data;
    bool is_interactive; /* output is handed over at once, rather than in large pieces */
    const char *sapi_name;
    const char *binary;                /* PHP_BINARY */
    const ConfiguredSetting *settings; /* a later one overrides an earlier one */
    size_t setting_count;
    const char *const *arguments; /* $argv */
    size_t argument_count;
    const WebHost *web; /* NULL unless it is an HTTP request */

    /* These may be NULL. The first comes before anything else in the request, and may still add settings. */
    void (*begin)(void *data);
    void (*note_error)(void *data, int level, const String *message, const String *file, uint32_t line);
    /* Asked after an INTERRUPT_TIMEOUT. True ends the script. */
    bool (*wants_interruption)(void *data);
} RequestHost;

/* The script: `source` if its data is not NULL, under the name `path`; otherwise the file at `path`. */
typedef struct RequestScript {
    const char *path;
    Span source;
    bool starts_as_code; /* without <?php */
    bool only_compile;
    void (*conduct)(void *data); /* if set, runs in the script's place, and may call request_continue */
    void *conduct_data;
    bool enters_directory; /* the file's becomes the working directory */
    bool is_primary;       /* auto_prepend_file and auto_append_file surround it */
} RequestScript;

typedef enum ScriptOutcome { SCRIPT_RAN, SCRIPT_RETURNED_FALSE, SCRIPT_FAILED, SCRIPT_EXITED } ScriptOutcome;

/* Runs one more script in this request. With `is_lenient`, an uncaught exception is only a warning. */
ScriptOutcome request_continue(const RequestScript *script, bool is_lenient);

/* Runs a whole request on the calling thread, and returns its exit status. */
int request_run(const RequestHost *host, const RequestScript *script);
/* Runs C code as a request's script, for tests and tools. `host` may be NULL: stdout, stderr, no settings. */
int request_run_function(const RequestHost *host, void (*body)(void *data), void *data);
/* Gives back what this thread keeps between requests. */
void request_thread_exit(void);

const RequestHost *request_host(void);
/* NULL under request_run_function. */
const RequestScript *request_script(void);
void request_set_exit_status(int status);

/* Copies the callable and the arguments. */
void request_on_shutdown(const Callable *callable, const Value *args, uint32_t argc);
/*
 * Deals with any pending exception, which nothing caught: the handler sees it, or it is a fatal error.
 * False if it was that, or an exit.
 */
bool request_handle_uncaught(void);

/* $argv */
Array *request_arguments(void);
/* The first value of $_SERVER, $_ENV, $_GET and their kin; UNDEF for any other name. */
Value superglobal_initial_value(const String *name);

/* If set, by the library, it is called before the script. */
extern void (*request_start_hook)(void);
/* Likewise, but once the input has been read. May run PHP code. */
extern void (*request_ready_hook)(void);
/* How the library serves HTTP. Set once, before any request. */
typedef struct WebHooks {
    /* Before the first byte of output, or at the end if there is none. May run PHP code. */
    void (*send_head)(void);
    /* The rest are only for a request that has a WebHost. */
    void (*read_input)(void);
    Array *(*superglobal)(const String *name); /* NULL if there is none of that name */
    void (*note_fatal_error)(bool is_shown);
} WebHooks;

extern WebHooks web_hooks;

/* Adds REQUEST_TIME and REQUEST_TIME_FLOAT. */
void server_variables_add_times(Array **server);
/* Whether variables_order has this capital letter. */
bool superglobal_is_wanted(char letter);
/* Runs after the output buffers have ended, while objects and resources are still there. One at most. */
void request_before_closing(void (*action)(void));

/* If set, by the JIT, it is called when a request has ended, while `request` is still there. */
extern void (*request_end_hook)(void);
