/*
 * A saved profile can be used only for code that is loaded. So each function is looked up in it at its
 * first call, and then waits, while the classes and callees that its profile names get loaded too.
 * When a request ends, or a waiting function gets warm, all that wait get their profiles, and then
 * their regions, in the order that retranslate-all uses.
 */
#include "jit/saved/profile_in.h"

#include "jit/settings.h"
#include "jit/stats.h"
#include "jit/tiers/retranslate.h"
#include "jit/tiers/tiering.h"
#include "profiling/dump/saved.h"

#include <pthread.h>
#include <stdio.h>

static SavedProfile *saved;

static struct {
    pthread_mutex_t lock;
    Map functions;        /* from a Func to its SavedFunction */
    atomic_bool has_news; /* that no queued job will see */
} waiting = {PTHREAD_MUTEX_INITIALIZER};

void profile_in_load(const char *path)
{
    Text error = {0};
    saved = saved_profile_read(path, &error);
    if (!saved)
        fprintf(stderr, "kiln: starting without the profile %s: %s\n", path, text_chars(&error));
    text_free(&error);
}

bool profile_in_is_loaded(void)
{
    return saved && jit_settings.mode != JIT_PROFILE;
}

void profile_in_note_call(Func *func)
{
    SavedFunction *function = saved_profile_match(saved, func);
    if (!function || function->is_taken || !function->sites)
        return;
    pthread_mutex_lock(&waiting.lock);
    map_set_word(&waiting.functions, (uintptr_t)func, function);
    waiting.has_news = true;
    pthread_mutex_unlock(&waiting.lock);
}

bool profile_in_has(const Func *func)
{
    pthread_mutex_lock(&waiting.lock);
    bool waits = map_get_word(&waiting.functions, (uintptr_t)func);
    pthread_mutex_unlock(&waiting.lock);
    return waits;
}

/* They go on waiting until all have their regions, or the hottest would ask for profiling meanwhile. */
static void catch_up(Job unused)
{
    VEC(SavedFunction *) batch = {0};
    pthread_mutex_lock(&waiting.lock);
    map_each(entry, &waiting.functions) {
        SavedFunction *function = entry->value;
        if (!atomic_exchange(&function->is_taken, true))
            vec_push(NULL, &batch, function);
    }
    pthread_mutex_unlock(&waiting.lock);

    FuncList restored = {0};
    vec_each(function, &batch) {
        if (saved_profile_apply(saved, *function))
            vec_push(NULL, &restored, (*function)->func);
    }
    stats_add(&jit_stats.restored_profiles, restored.count);
    retranslate_functions(&restored);

    pthread_mutex_lock(&waiting.lock);
    vec_each(function, &batch)
        map_remove_word(&waiting.functions, (uintptr_t)(*function)->func);
    pthread_mutex_unlock(&waiting.lock);
    vec_free(&restored);
    vec_free(&batch);
}

void profile_in_catch_up(void)
{
    if (waiting.has_news && atomic_exchange(&waiting.has_news, false))
        tiering_submit((Job){0}, catch_up);
}

void profile_in_forget(const StaleCode *stale)
{
    if (!saved)
        return;
    pthread_mutex_lock(&waiting.lock);
    vec_each(function, &saved->functions) {
        Func *func = (*function)->func;
        if (func && stale_code_has(stale, func)) {
            map_remove_word(&waiting.functions, (uintptr_t)func);
            (*function)->func = NULL;
        }
    }
    pthread_mutex_unlock(&waiting.lock);
}
