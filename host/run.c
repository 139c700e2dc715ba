/* One request: the engine's view of its host, and the host's hold on it while it runs. */
#include "host/engine.h"

#include "jit/jit.h"
#include "vm/request/diagnostics.h"
#include "vm/value/string.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

static const KilnRequest *job_of(const Run *run)
{
    static const KilnRequest plain_job;
    return run ? run->job : &plain_job;
}

static bool write_fully(int descriptor, Span bytes)
{
    while (bytes.length) {
        ssize_t count = write(descriptor, bytes.data, bytes.length);
        if (count >= 0)
            bytes = (Span){bytes.data + count, bytes.length - (size_t)count};
        else if (errno == EAGAIN)
            poll(&(struct pollfd){descriptor, POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

static bool write_output(void *data, Span bytes)
{
    const KilnRequest *job = job_of(data);
    return job->write_output ? job->write_output(job->writer_data, bytes.data, bytes.length)
                             : write_fully(STDOUT_FILENO, bytes);
}

static void write_error(void *data, Span bytes)
{
    const KilnRequest *job = job_of(data);
    if (job->write_error)
        job->write_error(job->writer_data, bytes.data, bytes.length);
    else
        write_fully(STDERR_FILENO, bytes);
}

static size_t read_body(void *data, char *bytes, size_t capacity)
{
    const KilnRequest *job = job_of(data);
    return job->web->read_body ? job->web->read_body(job->writer_data, bytes, capacity) : 0;
}

static void write_head(void *data, const ResponseHead *head)
{
    const KilnRequest *job = job_of(data);
    job->web->write_head(job->writer_data,
                         &(KilnHead){head->status, head->reason, head->headers, head->header_count});
}

static void flush_response(void *data)
{
    const KilnRequest *job = job_of(data);
    if (job->web->flush)
        job->web->flush(job->writer_data);
}

static void end_response(void *data)
{
    const KilnRequest *job = job_of(data);
    if (job->web->end_response)
        job->web->end_response(job->writer_data);
}

static void note_error(void *data, int level, const String *message, const String *file, uint32_t line)
{
    Run *run = data;
    bool is_fatal = level & E_FATAL_LEVELS;
    run->has_failed |= is_fatal;
    if (run->job->note_error)
        run->job->note_error(run->job->writer_data,
                             &(KilnError){level, is_fatal, message->data, file->data, line});
}

static bool wants_interruption(void *data)
{
    return atomic_exchange(&((Run *)data)->is_interrupted, false);
}

static void begin(void *data)
{
    Run *run = data;
    pthread_mutex_lock(&run->engine->lock);
    run->request = request;
    if (run->is_interrupted)
        request_interrupt(request, INTERRUPT_TIMEOUT);
    pthread_mutex_unlock(&run->engine->lock);
    run_add_own_settings(run);
    host_functions_define(run->engine);
}

RequestHost host_for_setup(const KilnEngine *engine)
{
    return (RequestHost){write_output, write_error, .sapi_name = engine->sapi_name, .binary = engine->binary};
}

static WebHost web_host_of(const KilnWeb *web, Arena *arena)
{
    WebParameter *parameters = arena_array(arena, WebParameter, web->parameter_count);
    for (size_t i = 0; i < web->parameter_count; i++)
        parameters[i] = (WebParameter){web->parameters[i].name, web->parameters[i].value};
    return (WebHost){parameters, web->parameter_count, read_body, write_head, flush_response, end_response};
}

static RequestScript script_of(const KilnRequest *job)
{
    return (RequestScript){
        .path = job->path,
        .source = {job->source, job->source_length},
        .starts_as_code = job->starts_as_code,
        .only_compile = job->only_compile,
        .conduct = job->conduct ? host_conduct : NULL,
        .conduct_data = (void *)job,
        .enters_directory = job->web,
        .is_primary = !job->starts_as_code,
    };
}

KilnOutcome kiln_continue(const KilnRequest *job)
{
    static const KilnOutcome outcomes[] = {[SCRIPT_RAN] = KILN_RAN,
                                           [SCRIPT_RETURNED_FALSE] = KILN_RETURNED_FALSE,
                                           [SCRIPT_FAILED] = KILN_FAILED,
                                           [SCRIPT_EXITED] = KILN_EXITED};
    if (!host_may_continue())
        return KILN_FAILED;
    RequestScript script = script_of(job);
    script.is_primary = job->web;
    return outcomes[request_continue(&script, job->is_interactive)];
}

static void enlist(Run *run)
{
    KilnEngine *engine = run->engine;
    pthread_mutex_lock(&engine->lock);
    run->index = engine->runs.count;
    vec_push(&engine->strings, &engine->runs, run);
    pthread_mutex_unlock(&engine->lock);
}

static void discharge(const Run *run)
{
    KilnEngine *engine = run->engine;
    pthread_mutex_lock(&engine->lock);
    Run *last = vec_pop(&engine->runs);
    last->index = run->index;
    engine->runs.items[run->index] = last;
    engine->requests++;
    engine->failed_requests += run->has_failed;
    pthread_mutex_unlock(&engine->lock);
}

int kiln_run(KilnEngine *engine, const KilnRequest *job)
{
    engine_finish_setup(engine);
    Run run = {engine, job};
    WebHost web = job->web ? web_host_of(job->web, &run.arena) : (WebHost){0};
    run.host = (RequestHost){
        .write_output = write_output,
        .write_error = write_error,
        .data = &run,
        .is_interactive = job->is_interactive,
        .sapi_name = engine->sapi_name,
        .binary = engine->binary,
        .settings = engine->settings.items,
        .setting_count = engine->settings.count,
        .arguments = job->arguments,
        .argument_count = job->argument_count,
        .web = job->web ? &web : NULL,
        .begin = begin,
        .note_error = note_error,
        .wants_interruption = wants_interruption,
    };
    RequestScript script = script_of(job);
    enlist(&run);
    int status = jit_run_request(&run.host, &script);
    discharge(&run);
    arena_free(&run.arena);
    return status;
}

bool kiln_interrupt(KilnEngine *engine, const KilnRequest *job)
{
    bool is_found = false;
    pthread_mutex_lock(&engine->lock);
    vec_each(run, &engine->runs) {
        if ((*run)->job != job)
            continue;
        is_found = true;
        (*run)->is_interrupted = true;
        if ((*run)->request)
            request_interrupt((*run)->request, INTERRUPT_TIMEOUT);
    }
    pthread_mutex_unlock(&engine->lock);
    return is_found;
}
