#include "jit/jit.h"

#include "jit/retire.h"
#include "jit/retranslate.h"
#include "jit/settings.h"
#include "jit/stats.h"
#include "jit/tiering.h"
#include "jit/walk.h"
#include "jit/worker.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>

static void collect_request_counts(void)
{
    stats_add(&jit_stats.unoptimized_calls, request->unoptimized_calls);
}

static void start(void)
{
    request_end_hook = collect_request_counts;
    if (jit_settings.mode == JIT_OFF)
        return;
    tiering_start();
    jit_hooks.visit_frames = visit_compiled_frames;
}

int jit_run_request(const RequestHost *host, const RequestScript *script)
{
    static pthread_once_t has_started = PTHREAD_ONCE_INIT;
    pthread_once(&has_started, start);
    RunningRequest running;
    retire_request_begins(&running);
    int status = request_run(host, script);
    retire_request_ends(&running);
    retranslate_note_request();
    return status;
}

void jit_retranslate_all(void)
{
    retranslate_all();
}

bool jit_stop(Text *error)
{
    worker_stop();
    if (!jit_settings.stats_path)
        return true;
    Text json = {0};
    stats_to_json(&json);
    FILE *file = fopen(jit_settings.stats_path, "we");
    bool is_written = file && fputs(text_chars(&json), file) >= 0;
    is_written = file && fclose(file) == 0 && is_written;
    if (!is_written)
        text_printf(error, "cannot write kiln.stats to %s: %s", jit_settings.stats_path, strerror(errno));
    text_free(&json);
    return is_written;
}
