#include "jit/jit.h"

#include "jit/fork.h"
#include "jit/frames/walk.h"
#include "jit/freeing/retire.h"
#include "jit/freeing/sweep.h"
#include "jit/saved/profile_in.h"
#include "jit/saved/profile_out.h"
#include "jit/settings.h"
#include "jit/stats.h"
#include "jit/tiers/retranslate.h"
#include "jit/tiers/tiering.h"
#include "jit/tiers/worker.h"
#include "jit/tools/tools.h"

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
    tools_start();
    if (jit_settings.mode == JIT_OFF)
        return;
    if (jit_settings.profile_in_path)
        profile_in_load(jit_settings.profile_in_path);
    tiering_start();
    fork_handlers_install();
    jit_hooks.visit_frames = visit_compiled_frames;
    jit_hooks.describe_frame = describe_compiled_frame;
}

int jit_run_request(const RequestHost *host, const RequestScript *script)
{
    static pthread_once_t has_started = PTHREAD_ONCE_INIT;
    pthread_once(&has_started, start);
    RunningRequest running;
    retire_request_begins(&running);
    tools_request_begins();
    int status = request_run(host, script);
    tools_request_ends();
    retire_request_ends(&running);
    if (host->web)
        profile_in_catch_up();
    retranslate_note_request();
    sweep_note_request();
    return status;
}

void jit_retranslate_all(void)
{
    retranslate_all();
}

static void write_statistics(Text *error)
{
    if (!jit_settings.stats_path)
        return;
    Text json = {0};
    stats_to_json(&json);
    FILE *file = fopen(jit_settings.stats_path, "we");
    bool is_written = file && fputs(text_chars(&json), file) >= 0;
    is_written = file && fclose(file) == 0 && is_written;
    if (!is_written)
        text_printf(error, "cannot write kiln.stats to %s: %s", jit_settings.stats_path, strerror(errno));
    text_free(&json);
}

static void write_profile(const char *setting, const char *path, Text *error)
{
    if (path && !profile_out_write(path))
        text_printf(error, "%scannot write %s to %s: %s", error->length ? "; " : "", setting, path,
                    strerror(errno));
}

bool jit_stop(Text *error)
{
    worker_stop();
    write_statistics(error);
    write_profile("kiln.profile_out", jit_settings.profile_out_path, error);
    write_profile("kiln.sample", jit_settings.sample_path, error);
    return !error->length;
}
