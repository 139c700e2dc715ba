/* What the files that implement kiln.h share. */
#pragma once

#include "base/map.h"
#include "base/text.h"
#include "base/vec.h"
#include "host/kiln.h"
#include "vm/request/lifecycle.h"

#include <pthread.h>

/* A setting under [PATH=...] or [HOST=...]. */
typedef struct SiteSetting {
    const char *section, *name, *value;
} SiteSetting;

typedef struct HostFunction HostFunction;
typedef struct HostObserver HostObserver;

/* A request that is running. */
typedef struct Run {
    KilnEngine *engine;
    const KilnRequest *job;
    RequestHost host;
    Arena arena;
    bool has_failed;
    atomic_bool is_interrupted;
    /* Under the engine's lock. */
    Request *request; /* NULL until it has begun */
    uint32_t index;   /* in engine->runs */
} Run;

struct KilnEngine {
    Arena strings;
    VEC(ConfiguredSetting) settings;
    VEC(SiteSetting) site_settings;
    VEC(HostFunction *) functions;
    VEC(HostObserver *) observers;
    const char *sapi_name, *binary;
    Text error;
    pthread_once_t is_restricted;

    pthread_mutex_t lock; /* for what follows, and for `strings` once requests run */
    VEC(Run *) runs;
    uint64_t requests, failed_requests;
    Map user_ini; /* by a script's directory, what the .user.ini files above it say */
};

/* engine.c */

/* A copy that lasts as long as the engine. For use while it is set up. */
const char *engine_keep(KilnEngine *engine, const char *text);
/* Before each request. */
void engine_finish_setup(KilnEngine *engine);

/* run.c: for C code that needs a request while the engine is set up. */
RequestHost host_for_setup(const KilnEngine *engine);

/* own_settings.c: adds those that hold for this request alone to its host's. */
void run_add_own_settings(Run *run);
void user_ini_forget_all(Map *cache);

/* functions.c: in the request that is starting. */
void host_functions_define(const KilnEngine *engine);

/* observers.c: as the engine is freed. */
void host_observers_forget(void);

/* calls.c */

/* Runs a KilnRequest's `conduct`. */
void host_conduct(void *job);
/* Whether the host is in its `conduct`, with no PHP code beneath it and no failure on its way. */
bool host_may_continue(void);
/* Borrows the arguments. */
Value host_call(KilnFunction *function, void *data, const Value *arguments, uint32_t count);
