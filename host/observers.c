/* The host's observers. vm/interp/observers.h tells how calls get here. */
#include "host/engine.h"

#include "vm/bytecode/print.h"
#include "vm/interp/observers.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/value/ref.h"

#include <fnmatch.h>

struct HostObserver {
    const char *pattern;
    KilnObserver hooks;
};

/* What a request has found out about an observed function. */
typedef struct Watched {
    const char *name;
    VEC(const KilnObserver *) observers;
} Watched;

/* In the request's heap, since a fatal error takes the stack away. Fibers end their calls in any order. */
typedef struct OpenCall {
    struct OpenCall *older, *newer;
    const Watched *watched;
    KilnCall shown;
    uint32_t open_count; /* of the observers that have been told of its beginning, and not yet of its end */
    void *spans[];       /* by observer */
} OpenCall;

typedef struct Observing {
    Arena arena;
    Map watched; /* by Func */
    OpenCall *newest;
    bool is_in_hook;
} Observing;

static const KilnEngine *observed_engine;

static void finish_observing(void *state);
static RequestState observing_state = {.size = sizeof(Observing), .finish = finish_observing};

/* A trait's method keeps the name that it was declared with, whatever its alias. */
static void show_name(const Func *func, Text *out)
{
    func_show(&(Func){.decl = func->decl, .scope = func->scope, .name = func->decl->name}, out);
}

static bool matches(const HostObserver *observer, const char *name)
{
    return fnmatch(observer->pattern, name, FNM_NOESCAPE | FNM_CASEFOLD) == 0;
}

static bool wants(const Func *func)
{
    if (func->decl->flags & (FUNC_TOP_LEVEL | FUNC_THUNK))
        return false;
    Text name = {0};
    show_name(func, &name);
    bool is_wanted = false;
    vec_each(observer, &observed_engine->observers)
        is_wanted = is_wanted || matches(*observer, text_chars(&name));
    text_free(&name);
    return is_wanted;
}

static const Watched *watched_for(Observing *observing, const Func *func)
{
    Watched *watched = map_get_word(&observing->watched, (uintptr_t)func);
    if (watched)
        return watched;
    Text name = {0};
    show_name(func, &name);
    watched = arena_new(&observing->arena, Watched);
    watched->name = arena_copy_span(&observing->arena, text_span(&name)).data;
    text_free(&name);
    vec_each(observer, &observed_engine->observers) {
        if (matches(*observer, watched->name))
            vec_push(&observing->arena, &watched->observers, &(*observer)->hooks);
    }
    map_set_word(&observing->watched, (uintptr_t)func, watched);
    return watched;
}

static size_t size_of_call(const Watched *watched)
{
    return sizeof(OpenCall) + watched->observers.count * sizeof(void *);
}

/* A KilnFunction, whose first value is $this. */
static KilnValue tell_beginning(void *data, const KilnValue *values, size_t count)
{
    OpenCall *open = data;
    KilnCall call = open->shown;
    call.object = values[0];
    call.arguments = values + 1;
    call.argument_count = count - 1;
    vec_each(each, &open->watched->observers) {
        const KilnObserver *observer = *each;
        open->spans[open->open_count++] = observer->begin ? observer->begin(observer->data, &call) : NULL;
    }
    return (KilnValue){KILN_NULL};
}

static void tell_end(OpenCall *open, KilnEnding ending, KilnValue value)
{
    while (open->open_count) {
        const KilnObserver *observer = open->watched->observers.items[--open->open_count];
        if (observer->end)
            observer->end(observer->data, open->spans[open->open_count], &open->shown, ending, value);
    }
}

typedef struct Ending {
    OpenCall *open;
    KilnEnding ending;
} Ending;

static KilnValue tell_ending(void *data, const KilnValue *values, size_t count)
{
    const Ending *ending = data;
    tell_end(ending->open, ending->ending, values[0]);
    return (KilnValue){KILN_NULL};
}

/* A hook can call PHP though an exception is on its way, and what it calls is not observed. */
static void run_hooks(Observing *observing, KilnFunction *tell, void *data, const Value *values,
                      uint32_t count)
{
    Object *exception = exception_take();
    observing->is_in_hook = true;
    host_call(tell, data, values, count);
    observing->is_in_hook = false;
    exception_restore(exception);
}

static void *begin(const Func *func, Value self, const Value *args, uint32_t count, bool is_resumption)
{
    Observing *observing = request_state(&observing_state);
    if (observing->is_in_hook)
        return NULL;
    const Watched *watched = watched_for(observing, func);
    const Unit *unit = func->decl->unit;
    OpenCall *open = heap_alloc(size_of_call(watched));
    *open =
        (OpenCall){observing->newest,
                   NULL,
                   watched,
                   {watched->name, unit ? unit->path->data : NULL, func->decl->first_line, is_resumption}};
    if (open->older)
        open->older->newer = open;
    observing->newest = open;

    size_t size = (1 + count) * sizeof(Value);
    Value *values = heap_alloc(size);
    values[0] = self;
    for (uint32_t i = 0; i < count; i++)
        values[1 + i] = value_copy_deref(args[i]); /* a hook could replace what a reference holds */
    run_hooks(observing, tell_beginning, open, values, 1 + count);
    for (uint32_t i = 0; i < count; i++)
        value_release(values[1 + i]);
    heap_free(values, size);
    return open;
}

static KilnEnding ending_for(CallEnding ending)
{
    if (ending != ENDED_BY_THROW)
        return ending == ENDED_BY_YIELD ? KILN_YIELDED : KILN_RETURNED;
    return object_is_throwable(request->exception) ? KILN_THREW : KILN_CUT_SHORT;
}

static void end(void *call, CallEnding how, Value value)
{
    OpenCall *open = call;
    if (!open)
        return;
    Observing *observing = request_state(&observing_state);
    Ending ending = {open, ending_for(how)};
    if (how == ENDED_BY_THROW)
        value = ending.ending == KILN_THREW ? value_object(request->exception) : value_null();
    value = value_copy_deref(value);
    run_hooks(observing, tell_ending, &ending, &value, 1);
    *(open->newer ? &open->newer->older : &observing->newest) = open->older;
    if (open->older)
        open->older->newer = open->newer;
    heap_free(open, size_of_call(open->watched));
    value_release(value);
}

/* The calls stay listed, since one in a suspended fiber may yet come to its end. */
static void cut_short(Observing *observing)
{
    observing->is_in_hook = false;
    for (OpenCall *open = observing->newest; open; open = open->older)
        tell_end(open, KILN_CUT_SHORT, (KilnValue){KILN_NULL});
}

static void abandon(void)
{
    cut_short(request_state(&observing_state));
}

static void finish_observing(void *state)
{
    Observing *observing = state;
    cut_short(observing);
    map_free(&observing->watched);
    arena_free(&observing->arena);
}

void kiln_engine_observe(KilnEngine *engine, const char *pattern, const KilnObserver *observer)
{
    HostObserver *kept = arena_new(&engine->strings, HostObserver);
    *kept = (HostObserver){engine_keep(engine, pattern + (*pattern == '\\')), *observer};
    vec_push(&engine->strings, &engine->observers, kept);
    observed_engine = engine;
    observer_hooks = (ObserverHooks){wants, begin, end, abandon};
}

void host_observers_forget(void)
{
    observed_engine = NULL;
    observer_hooks = (ObserverHooks){0};
}
