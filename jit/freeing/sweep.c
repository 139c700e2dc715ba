/*
 * Takes vm/request/stale_code.h through its three steps. Live functions may have profiled or compiled
 * against stale code, whose addresses are about to be reused: those lose their profiles and regions,
 * and warm up again on what has taken its place.
 */
#include "jit/freeing/sweep.h"

#include "jit/freeing/retire.h"
#include "jit/saved/profile_in.h"
#include "jit/stats.h"
#include "jit/tiers/tiering.h"

/* There is one at a time. */
static struct {
    atomic_bool is_under_way;
    Retired wait;
    StaleCode stale;
} sweep;

static void free_stale(Retired *unused)
{
    stats_add(&jit_stats.freed_units, sweep.stale.units.count);
    stats_add(&jit_stats.freed_strings, sweep.stale.dead.strings.count);
    stats_add(&jit_stats.freed_names, sweep.stale.names.count);
    stats_add(&jit_stats.freed_shapes, sweep.stale.shapes.count);
    vec_each(func, &sweep.stale.funcs)
        tiering_free(*func);
    stale_code_free(&sweep.stale);
    sweep.is_under_way = false;
}

/* As a job, it runs while nothing is being compiled. */
static void detach(Job unused)
{
    stale_code_detach(&sweep.stale);
    if (sweep.stale.members.count) {
        profile_in_forget(&sweep.stale);
        tiering_forget(&sweep.stale);
    }
    retire(&sweep.wait, free_stale);
}

/* Behind any jobs for stale functions, which the requests that have now ended may have left in the queue. */
static void queue_detaching(Retired *unused)
{
    tiering_submit((Job){0}, detach);
}

void sweep_note_request(void)
{
    if (!stale_code_is_due() || atomic_exchange(&sweep.is_under_way, true))
        return;
    if (stale_code_evict(&sweep.stale)) {
        retire(&sweep.wait, queue_detaching);
        retire_collect();
    } else {
        sweep.is_under_way = false;
    }
}
