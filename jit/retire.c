/*
 * No frame outlives its request, and a request that begins after a translation was retired cannot
 * reach it. So each retirement starts a new epoch, each request notes the epoch in which it began,
 * and a translation is freed when the oldest running request is younger than its retirement.
 */
#include "jit/retire.h"

#include "jit/stats.h"

#include <pthread.h>

static struct {
    pthread_mutex_t lock;
    uint64_t epoch;
    RunningRequest *oldest, *newest;
    Translation *first, **end; /* retired, oldest first */
} waiting = {PTHREAD_MUTEX_INITIALIZER, .end = &waiting.first};

static Translation *take_unreachable(void)
{
    Translation *first = waiting.first;
    if (!first || (waiting.oldest && waiting.oldest->epoch <= first->retired_in))
        return NULL;
    waiting.first = first->next_retired;
    if (!waiting.first)
        waiting.end = &waiting.first;
    return first;
}

static void free_unreachable_and_unlock(void)
{
    for (Translation *translation; (translation = take_unreachable());) {
        pthread_mutex_unlock(&waiting.lock);
        stats_add(&jit_stats.freed_code_bytes, translation->code.hot.size + translation->code.cold.size);
        translation_free(translation);
        pthread_mutex_lock(&waiting.lock);
    }
    pthread_mutex_unlock(&waiting.lock);
}

void retire_request_begins(RunningRequest *running)
{
    pthread_mutex_lock(&waiting.lock);
    *running = (RunningRequest){waiting.epoch, waiting.newest};
    *(waiting.newest ? &waiting.newest->newer : &waiting.oldest) = running;
    waiting.newest = running;
    pthread_mutex_unlock(&waiting.lock);
}

void retire_request_ends(RunningRequest *running)
{
    pthread_mutex_lock(&waiting.lock);
    *(running->older ? &running->older->newer : &waiting.oldest) = running->newer;
    *(running->newer ? &running->newer->older : &waiting.newest) = running->older;
    free_unreachable_and_unlock();
}

void retire(Translation *translation)
{
    if (!translation)
        return;
    pthread_mutex_lock(&waiting.lock);
    translation->retired_in = waiting.epoch++;
    *waiting.end = translation;
    waiting.end = &translation->next_retired;
    free_unreachable_and_unlock();
}
