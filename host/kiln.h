/*
 * Kiln's embedding interface.
 *
 *     KilnEngine *engine = kiln_engine_new();
 *     kiln_engine_set(engine, "memory_limit", "64M");
 *     int status = kiln_run(engine, &(KilnRequest){.path = "index.php"});
 *     kiln_engine_free(engine);
 *
 * A process has one engine. Once it is set up, any number of threads may run requests on it at
 * the same time. They share compiled code and nothing else.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define KILN_API __attribute__((visibility("default")))

typedef struct KilnEngine KilnEngine;

/* Returns false if the reader has gone, which ends the script. */
typedef bool KilnWriter(void *data, const char *bytes, size_t length);

typedef struct KilnParameter {
    const char *name, *value;
} KilnParameter;

typedef struct KilnHead {
    int status;
    const char *reason;         /* NULL unless the script gave one */
    const char *const *headers; /* each is "Name: value" */
    size_t header_count;
} KilnHead;

typedef struct KilnError {
    int level; /* PHP's E_ERROR, E_WARNING and so on */
    bool is_fatal;
    const char *message, *file;
    unsigned line;
} KilnError;

/* The HTTP side of a request. The callbacks are given its `writer_data`; only `write_head` is required. */
typedef struct KilnWeb {
    const KilnParameter *parameters; /* CGI's: REQUEST_METHOD, QUERY_STRING, HTTP_COOKIE and so on */
    size_t parameter_count;
    /* Returns how many bytes it stored; zero at the end of the body. */
    size_t (*read_body)(void *data, char *bytes, size_t capacity);
    /* Called once, before any output. */
    void (*write_head)(void *data, const KilnHead *head);
    /* The script wants the client to have what it has written so far. */
    void (*flush)(void *data);
    /* The response is complete, though the script runs on: fastcgi_finish_request(). */
    void (*end_response)(void *data);
} KilnWeb;

/* Every field but `path` may be left zero. */
typedef struct KilnRequest {
    const char *path;   /* the script's file; or, with `source`, the name that messages give it */
    const char *source; /* the script itself */
    size_t source_length;
    bool starts_as_code; /* `source` has no <?php before it */
    bool only_compile;

    const char *const *arguments; /* $argv */
    size_t argument_count;

    KilnWriter *write_output; /* by default, to the process's standard output */
    KilnWriter *write_error;  /* for the error log; by default, to its standard error */
    /* Is told of each error that error_reporting admits and no handler takes, and of each fatal one. */
    void (*note_error)(void *data, const KilnError *error);
    void *writer_data;
    bool is_interactive; /* write output as it comes, rather than in large pieces */

    const KilnWeb *web; /* makes it an HTTP request, which runs in its script's directory */
    /* Ini text for this request alone. The first cannot change system settings; the second can, and the
     * script cannot change what it sets. */
    const char *settings, *locked_settings;

    /* If set, it runs in the script's place, with `writer_data`, and may use kiln_continue and kiln_call. */
    void (*conduct)(void *data);
} KilnRequest;

typedef enum KilnOutcome { KILN_RAN, KILN_RETURNED_FALSE, KILN_FAILED, KILN_EXITED } KilnOutcome;

/* Kiln's own version, and that of the PHP that it implements. */
KILN_API const char *kiln_version(void);
KILN_API const char *kiln_php_version(void);

/* NULL if the process has an engine already. */
KILN_API KilnEngine *kiln_engine_new(void);
/* No request may be running. Writes the files that kiln.stats and its kin ask for. */
KILN_API void kiln_engine_free(KilnEngine *engine);

/*
 * These set the engine up, before its first request, and copy their strings. The first takes an ini
 * setting's value as it stands; the second takes the text of an ini file, in which E_ALL & ~E_NOTICE
 * is an expression. Each returns NULL, or else a message that is good until the next call.
 */
KILN_API const char *kiln_engine_set(KilnEngine *engine, const char *name, const char *value);
KILN_API const char *kiln_engine_configure(KilnEngine *engine, const char *ini_text);
/* What they have set so far, or NULL. */
KILN_API const char *kiln_engine_get(const KilnEngine *engine, const char *name);
/*
 * PHP_SAPI, by default "embed"; and PHP_BINARY, by default empty. As in PHP, "cli" has no getallheaders and
 * fastcgi_finish_request, and "fpm-fcgi" and "cli-server" have no STDIN, STDOUT and STDERR.
 */
KILN_API void kiln_engine_describe_host(KilnEngine *engine, const char *sapi_name, const char *binary);

/* Runs a script from start to end on the calling thread, and returns its exit status. */
KILN_API int kiln_run(KilnEngine *engine, const KilnRequest *job);
/*
 * For a request's `conduct`: runs the script that `job` names, among the variables of those before it. If
 * `is_interactive`, an uncaught exception is only a warning. If it has `web`, it is the page itself: it runs
 * in its own directory, between auto_prepend_file and auto_append_file.
 */
KILN_API KilnOutcome kiln_continue(const KilnRequest *job);
/*
 * Ends the request that kiln_run was given `job` for with a fatal error, at its next call or loop turn. Any
 * thread may ask. False if no such request is running.
 */
KILN_API bool kiln_interrupt(KilnEngine *engine, const KilnRequest *job);
/*
 * Optimizes everything that requests have warmed up, together and in the background. The engine does
 * this once by itself, when its first requests have warmed it up. Any thread may call it at any time.
 */
KILN_API void kiln_retranslate_all(KilnEngine *engine);
/*
 * The profile so far, for kiln.profile_in and kiln-prof; any thread may ask at any time. The first replaces a
 * file in one step, and returns false with errno set on failure. The second hands over that file's bytes.
 */
KILN_API bool kiln_save_profile(KilnEngine *engine, const char *path);
KILN_API bool kiln_write_profile(KilnEngine *engine, KilnWriter *write, void *data);
/* A thread that has run requests calls this before it ends, to give back their memory. */
KILN_API void kiln_thread_exit(void);

typedef enum KilnPhase { KILN_INTERPRETING, KILN_WARMING_UP, KILN_RETRANSLATING, KILN_OPTIMIZED } KilnPhase;

typedef struct KilnStatistics {
    uint64_t requests, failed_requests; /* that have ended; and of those, with a fatal error */
    uint64_t running_requests;
    size_t memory_bytes; /* the process's resident memory */
    KilnPhase phase;
    size_t code_bytes, code_limit;
    bool is_code_cache_full; /* so that new code stays in a lower tier */
    uint64_t profiling_translations, optimized_regions, side_exits, compile_failures, retranslate_all_runs;
} KilnStatistics;

/* Any thread may ask at any time. */
KILN_API KilnStatistics kiln_statistics(KilnEngine *engine);

/*
 * Calls between C and PHP. Apart from kiln_engine_define, all of this is for use within a request's `conduct`
 * or a KilnFunction. What Kiln hands to one of those lasts until it returns.
 */

typedef enum KilnType {
    KILN_NULL,
    KILN_BOOL,
    KILN_INT,
    KILN_FLOAT,
    KILN_STRING,
    KILN_ARRAY,
    KILN_OBJECT,
    KILN_RESOURCE,
} KilnType;

typedef struct KilnValue {
    KilnType type;
    union {
        bool boolean;
        int64_t integer;
        double real;
        const char *bytes; /* Kiln's own strings end with a NUL, which `length` does not count */
    };
    size_t length; /* of a string or an array */
    void *handle;  /* Kiln's; NULL in a value that the host makes */
} KilnValue;

/* Gets one argument for each parameter, coerced and with defaults filled in. Its result is copied. */
typedef KilnValue KilnFunction(void *data, const KilnValue *arguments, size_t count);

/*
 * Gives every request a function, such as "add(int $a, int $b = 1): int". Its parameters are passed by value,
 * and their defaults are literals. It sets the engine up, and answers, as kiln_engine_set does.
 */
KILN_API const char *kiln_engine_define(KilnEngine *engine, const char *signature, KilnFunction *function,
                                        void *data);

/*
 * Calls any PHP callable; `result` may be NULL. False if it threw, exited or met a fatal error. Further calls
 * then fail too, and the failure takes its course in PHP when the host returns, unless kiln_catch takes it.
 */
KILN_API bool kiln_call(KilnValue callable, const KilnValue *arguments, size_t count, KilnValue *result);
/* Takes the exception that is on its way. False if there is none: exit and fatal errors cannot be caught. */
KILN_API bool kiln_catch(KilnValue *exception);
/* Has PHP throw an instance of this class when the host returns. Gives null, for a KilnFunction to return. */
KILN_API KilnValue kiln_throw(const char *class_name, const char *message);
/* Gives up a result of kiln_call, kiln_catch or kiln_array early, as a long loop should. */
KILN_API void kiln_release(KilnValue value);

KILN_API KilnValue kiln_string(const char *text);
/* A list if `keys` is NULL. Null if that failed, as kiln_call can. */
KILN_API KilnValue kiln_array(const KilnValue *keys, const KilnValue *values, size_t count);
/* Gives the next element, which lasts as long as the array; false at the end. *position starts at zero. */
KILN_API bool kiln_array_next(KilnValue array, size_t *position, KilnValue *key, KilnValue *value);

/* Observers: hooks on the calls of chosen functions, as a tracing agent needs. */

typedef struct KilnCall {
    const char *function; /* such as "PDO::query" */
    const char *file;     /* where it is declared; NULL for a builtin */
    unsigned line;
    bool is_resumption; /* a generator goes on, up to its next yield or its end */
    /* Only `begin` gets these: $this or null, and the arguments as they were passed. */
    KilnValue object;
    const KilnValue *arguments;
    size_t argument_count;
} KilnCall;

/* A call is cut short by exit, by a fatal error, or when its generator or fiber is destroyed. */
typedef enum KilnEnding { KILN_RETURNED, KILN_YIELDED, KILN_THREW, KILN_CUT_SHORT } KilnEnding;

/* Either hook may be NULL. They run on the request's thread, and may do what a KilnFunction may. */
typedef struct KilnObserver {
    /* Gives the `span` that `end` gets. */
    void *(*begin)(void *data, const KilnCall *call);
    /* Follows each `begin` exactly once. `value` is what was returned, yielded or thrown. */
    void (*end)(void *data, void *span, const KilnCall *call, KilnEnding ending, KilnValue value);
    void *data;
} KilnObserver;

/*
 * Observes the functions and methods, builtin or not, whose names match a shell pattern such as "PDO::*", in
 * any case. A method goes by the class that declares it. This sets the engine up, before its first request.
 */
KILN_API void kiln_engine_observe(KilnEngine *engine, const char *pattern, const KilnObserver *observer);

#ifdef __cplusplus
}
#endif
