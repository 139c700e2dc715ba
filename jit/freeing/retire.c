/*
 * No frame outlives its request, and a request that begins after something was retired cannot
 * reach it. So each retirement starts a new epoch, each request notes the epoch in which it began,
 * and a thing is finished with when the oldest running request is younger than its retirement.
 */
#include "jit/freeing/retire.h"

#include <pthread.h>

static struct {
    pthread_mutex_t lock;
    uint64_t epoch;
    RunningRequest *oldest, *newest;
    Retired *first, **end; /* oldest first */
} waiting = {PTHREAD_MUTEX_INITIALIZER, .end = &waiting.first};

static Retired *take_unreachable(void)
{
    Retired *first = waiting.first;
    if (!first || (waiting.oldest && waiting.oldest->epoch <= first->epoch))
        return NULL;
    waiting.first = first->next;
    if (!waiting.first)
        waiting.end = &waiting.first;
    return first;
}

static void finish_unreachable_and_unlock(void)
{
    for (Retired *retired; (retired = take_unreachable());) {
        pthread_mutex_unlock(&waiting.lock);
        retired->finish(retired);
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
    finish_unreachable_and_unlock();
}

void retire(Retired *retired, void (*finish)(Retired *retired))
{
    pthread_mutex_lock(&waiting.lock);
    *retired = (Retired){finish, waiting.epoch++};
    *waiting.end = retired;
    waiting.end = &retired->next;
    pthread_mutex_unlock(&waiting.lock);
}

void retire_collect(void)
{
    pthread_mutex_lock(&waiting.lock);
    finish_unreachable_and_unlock();
}
