/* libFuzzer's way into Kiln's parsers. KILN_FUZZ_TARGET names one. Scratch files go in the current folder. */
#include "host/kiln.h"
#include "host/prof/model/profile.h"
#include "host/server/fastcgi/fastcgi.h"
#include "profiling/dump/saved.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

typedef struct Target {
    const char *name;
    void (*run)(void);
    const char *driver;
} Target;

static KilnEngine *engine;
static const Target *target;
static Span input;

static bool discard(void *data, const char *bytes, size_t length)
{
    return true;
}

static void discard_head(void *data, const KilnHead *head)
{
}

static KilnValue give_input(void *data, const KilnValue *arguments, size_t count)
{
    return (KilnValue){KILN_STRING, .bytes = input.data, .length = input.length};
}

static size_t read_body(void *data, char *bytes, size_t capacity)
{
    size_t count = MIN(capacity, input.length);
    memcpy(bytes, input.data, count);
    input = span_from(input, count);
    return count;
}

/* A driver catches what bad input may throw, so only the memory limit may end it early. */
static void check_error(void *data, const KilnError *error)
{
    if (error->is_fatal && !strstr(error->message, "Allowed memory size"))
        panic("%s in %s:%u", error->message, error->file, error->line);
}

static void run_request(const KilnWeb *web)
{
    kiln_run(engine, &(KilnRequest){target->driver, .write_output = discard, .write_error = discard,
                                    .note_error = check_error, .web = web});
}

static void run_driver(void)
{
    run_request(NULL);
}

static void compile(void)
{
    kiln_run(engine, &(KilnRequest){"input.php", input.data, input.length, .only_compile = true,
                                    .write_output = discard, .write_error = discard});
}

/* What is left of the input is the body. */
static void post(const char *type, const char *query)
{
    char length[24];
    snprintf(length, sizeof(length), "%zu", input.length);
    const KilnParameter parameters[] = {{"REQUEST_METHOD", "POST"},
                                        {"CONTENT_TYPE", type},
                                        {"CONTENT_LENGTH", length},
                                        {"QUERY_STRING", query},
                                        {"HTTP_COOKIE", query}};
    run_request(&(KilnWeb){parameters, COUNT_OF(parameters), read_body, discard_head});
}

static void post_query(void)
{
    char *query = strndup(input.data, input.length);
    post("application/x-www-form-urlencoded", query);
    free(query);
}

/* The first line is the content type. */
static void post_multipart(void)
{
    const char *end = memchr(input.data, '\n', input.length);
    if (!end)
        return;
    char *type = strndup(input.data, end - input.data);
    input = span_from(input, end + 1 - input.data);
    post(type, "");
    free(type);
}

static void receive_fastcgi(void)
{
    const Limits limits = {.body_bytes = 1024, .connections = 10};
    for (Progress progress = PROGRESS_COMPLETE; progress == PROGRESS_COMPLETE;) {
        Exchange exchange = {&fastcgi_protocol};
        progress = fastcgi_protocol.receive(&exchange, &input, &limits);
        exchange_reset(&exchange);
    }
}

/* With the engine's reader and with kiln-prof's, which merges the file with itself. */
static void read_profile(void)
{
    static const char path[] = "input.profile";
    remove(path);
    FILE *file = fopen(path, "w");
    if (!file || fwrite(input.data, 1, input.length, file) != input.length || fclose(file) != 0)
        panic("cannot write %s", path);
    Text error = {0};
    SavedProfile *saved = saved_profile_read(path, &error);
    if (saved)
        saved_profile_free(saved);
    Profile profile = {0};
    bool is_read = true;
    for (int i = 0; is_read && i < 2; i++)
        is_read = profile_read(&profile, path, &error);
    if (is_read)
        profile_add_up(&profile);
    profile_dispose(&profile);
    text_free(&error);
}

static const Target targets[] = {
    {"date", run_driver, DRIVERS "/date.php"},
    {"fastcgi", receive_fastcgi},
    {"format", run_driver, DRIVERS "/format.php"},
    {"ini", run_driver, DRIVERS "/ini.php"},
    {"json", run_driver, DRIVERS "/json.php"},
    {"multipart", post_multipart, DRIVERS "/request.php"},
    {"phar", run_driver, DRIVERS "/phar.php"},
    {"profile", read_profile},
    {"query", post_query, DRIVERS "/request.php"},
    {"source", compile},
    {"unserialize", run_driver, DRIVERS "/unserialize.php"},
};

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    const char *name = getenv("KILN_FUZZ_TARGET");
    for (size_t i = 0; name && i < COUNT_OF(targets); i++) {
        if (strcmp(name, targets[i].name) == 0)
            target = &targets[i];
    }
    if (!target) {
        fputs("KILN_FUZZ_TARGET must name a target, as a file in tests/fuzz/seeds does\n", stderr);
        exit(2);
    }
    engine = kiln_engine_new();
    const char *failure =
        kiln_engine_configure(engine, "kiln.jit=off\nmemory_limit=16M\nphar.require_hash=0");
    if (!failure)
        failure = kiln_engine_define(engine, "input(): string", give_input, NULL);
    if (failure)
        panic("%s", failure);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    input = (Span){(const char *)bytes, length};
    target->run();
    return 0;
}
