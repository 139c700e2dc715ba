/*
 * Values and calls between PHP and the host's C code.
 *
 * A fatal error leaves by longjmp, which must not cross the host's frames: they may hold locks, or be C++.
 * So whatever the host asks for runs under a shield, and the jump goes on once the host has returned.
 */
#include "host/engine.h"

#include "vm/array/array.h"
#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/name.h"
#include "vm/request/shield.h"

typedef struct Calls {
    VEC(Value) held;    /* for the host, by each of its callbacks that is running */
    uint32_t depth;     /* of those callbacks */
    uint32_t first_own; /* in `held`, of the innermost one */
    bool is_conducting;
} Calls;

static void finish_calls(void *state)
{
    vec_free(&((Calls *)state)->held);
}

static RequestState calls_state = {.size = sizeof(Calls), .finish = finish_calls};

/* Values */

static KilnValue show(Value value)
{
    switch (value.type) {
    case TYPE_BOOL: return (KilnValue){KILN_BOOL, {.boolean = value.integer}};
    case TYPE_INT: return (KilnValue){KILN_INT, {.integer = value.integer}};
    case TYPE_FLOAT: return (KilnValue){KILN_FLOAT, {.real = value.real}};
    case TYPE_STRING:
        return (KilnValue){KILN_STRING, {.bytes = value.string->data}, value.string->length, value.string};
    case TYPE_ARRAY:
        return (KilnValue){KILN_ARRAY, .length = array_count(value.array), .handle = value.array};
    case TYPE_OBJECT: return (KilnValue){KILN_OBJECT, .handle = value.object};
    case TYPE_RESOURCE: return (KilnValue){KILN_RESOURCE, .handle = value.resource};
    default: return (KilnValue){KILN_NULL};
    }
}

/* Takes the value. */
static KilnValue hold(Value value)
{
    if (value_is_counted(value))
        vec_push(NULL, &((Calls *)request_state(&calls_state))->held, value);
    return show(value);
}

/* Owned. */
static Value import(KilnValue value)
{
    switch (value.type) {
    case KILN_BOOL: return value_bool(value.boolean);
    case KILN_INT: return value_int(value.integer);
    case KILN_FLOAT: return value_float(value.real);
    case KILN_STRING: return value_from_span((Span){value.length ? value.bytes : "", value.length});
    case KILN_ARRAY: return value_array(value.handle ? array_retain(value.handle) : array_empty());
    case KILN_OBJECT: return value.handle ? value_retain(value_object(value.handle)) : value_null();
    case KILN_RESOURCE: return value.handle ? value_retain(value_resource(value.handle)) : value_null();
    default: return value_null();
    }
}

KilnValue kiln_string(const char *text)
{
    return (KilnValue){KILN_STRING, {.bytes = text}, strlen(text)};
}

/* From PHP to the host */

/* Returns what leave_host needs. */
static uint32_t enter_host(void)
{
    Calls *calls = request_state(&calls_state);
    uint32_t outer_first = calls->first_own;
    calls->depth++;
    calls->first_own = calls->held.count;
    return outer_first;
}

/* Gives the result, owned. */
static Value leave_host(uint32_t outer_first, KilnValue result)
{
    Calls *calls = request_state(&calls_state);
    uint32_t first = calls->first_own;
    calls->depth--;
    calls->first_own = outer_first;
    shield_resume();
    Value value = import(result);
    while (calls->held.count > first)
        value_release(vec_pop(&calls->held));
    return value;
}

Value host_call(KilnFunction *function, void *data, const Value *arguments, uint32_t count)
{
    size_t size = (count + 1) * sizeof(KilnValue);
    KilnValue *shown = heap_alloc(size);
    for (uint32_t i = 0; i < count; i++)
        shown[i] = show(value_deref(arguments[i]));
    uint32_t outer_first = enter_host();
    Value result = leave_host(outer_first, function(data, shown, count));
    heap_free(shown, size);
    return result;
}

void host_conduct(void *data)
{
    const KilnRequest *job = data;
    Calls *calls = request_state(&calls_state);
    uint32_t outer_first = enter_host();
    calls->is_conducting = true;
    job->conduct(job->writer_data);
    calls->is_conducting = false;
    leave_host(outer_first, (KilnValue){KILN_NULL});
}

/* NULL unless the host is in one of the callbacks that may ask for something, and the request lives. */
static Calls *open_calls(void)
{
    Calls *calls = request ? request_state_if_started(&calls_state) : NULL;
    return calls && calls->depth && !shield_holds_error() ? calls : NULL;
}

bool host_may_continue(void)
{
    const Calls *calls = open_calls();
    return calls && calls->is_conducting && calls->depth == 1 && !exception_pending();
}

/* From the host to PHP */

static bool run_for_host(void (*body)(void *data), void *data)
{
    return open_calls() && SHIELDED_AND_PINNED(body(data)) && !exception_pending();
}

typedef struct Work {
    KilnValue subject;
    const KilnValue *keys, *values;
    size_t count;
    KilnValue result;
} Work;

static void set_element(Array **array, KilnValue key, Value value)
{
    if (key.type == KILN_INT) {
        array_set_int(array, key.integer, value);
    } else if (key.type == KILN_STRING) {
        array_set_span(array, (Span){key.length ? key.bytes : "", key.length}, value);
    } else {
        value_release(value);
        throw_type_error("kiln_array(): A key must be an integer or a string");
    }
}

static Array *import_all(const Work *work)
{
    Array *array = array_empty();
    for (size_t i = 0; i < work->count && !exception_pending(); i++) {
        if (work->keys)
            set_element(&array, work->keys[i], import(work->values[i]));
        else
            array_append(&array, import(work->values[i]));
    }
    return array;
}

static void make_array(void *data)
{
    Work *work = data;
    work->result = hold(value_array(import_all(work)));
}

KilnValue kiln_array(const KilnValue *keys, const KilnValue *values, size_t count)
{
    Work work = {.keys = keys, .values = values, .count = count};
    return run_for_host(make_array, &work) ? work.result : (KilnValue){KILN_NULL};
}

bool kiln_array_next(KilnValue array, size_t *position, KilnValue *key, KilnValue *value)
{
    if (array.type != KILN_ARRAY || !array.handle)
        return false;
    ArrayPosition at = array_seek(array.handle, (ArrayPosition)*position);
    if (at >= array_end(array.handle))
        return false;
    *position = at + 1;
    Value element = *array_value_at(array.handle, at);
    if (key)
        *key = show(key_value(array_key_at(array.handle, at)));
    if (value) /* PHP code could replace what a reference holds */
        *value = element.type == TYPE_REF && open_calls() ? hold(value_retain(value_deref(element)))
                                                          : show(value_deref(element));
    return true;
}

static void call(void *data)
{
    Work *work = data;
    if (exception_pending() || !request_check_stack())
        return;
    Value subject = import(work->subject);
    Callable callable;
    String *reason = NULL;
    if (callable_resolve(&callable, subject, &reason)) {
        Array *arguments = import_all(work);
        work->result = hold(callable_call_array(&callable, arguments));
        array_release(arguments);
        callable_release(&callable);
    } else if (!exception_pending()) {
        throw_type_error("kiln_call(): Argument #1 must be a valid callback, %s", reason->data);
    }
    string_release_nullable(reason);
    value_release(subject);
}

bool kiln_call(KilnValue callable, const KilnValue *arguments, size_t count, KilnValue *result)
{
    Work work = {callable, .values = arguments, .count = count};
    bool has_succeeded = run_for_host(call, &work);
    if (result)
        *result = has_succeeded ? work.result : (KilnValue){KILN_NULL};
    else
        kiln_release(work.result);
    return has_succeeded && open_calls() && !exception_pending();
}

bool kiln_catch(KilnValue *exception)
{
    if (!open_calls() || !exception_pending() || !object_is_throwable(request->exception))
        return false;
    KilnValue caught = hold(value_object(exception_take()));
    if (exception)
        *exception = caught;
    else
        kiln_release(caught);
    return true;
}

static void throw_named(void *data)
{
    const char *const *texts = data;
    if (exception_pending())
        return;
    String *name = string_from_chars(texts[0]);
    Class *cls = class_lookup_string(name, LOOKUP_AUTOLOAD);
    if (cls && cls->flags & CLASS_THROWABLE && cls->decl->kind == KIND_CLASS &&
        !(cls->decl->modifiers & MOD_ABSTRACT))
        throw_error(cls, "%s", texts[1]);
    else if (!exception_pending())
        throw_plain_error("kiln_throw(): \"%s\" is not a class that can be thrown", name->data);
    string_release(name);
}

KilnValue kiln_throw(const char *class_name, const char *message)
{
    run_for_host(throw_named, (const char *[]){class_name, message});
    return (KilnValue){KILN_NULL};
}

static void release(void *handle)
{
    Calls *calls = request_state(&calls_state);
    for (uint32_t i = calls->held.count; i-- > calls->first_own;) {
        Value value = calls->held.items[i];
        if (value.counted != handle)
            continue;
        calls->held.items[i] = vec_last(&calls->held);
        calls->held.count--;
        value_release(value);
        return;
    }
}

void kiln_release(KilnValue value)
{
    if (value.handle)
        run_for_host(release, value.handle);
}
