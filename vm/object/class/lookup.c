/* Finding a class by name, and the autoloaders that may declare it. */
#include "vm/object/callable.h"

#include "base/chars.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/link/linker.h"

typedef struct Autoloading {
    Callable *loaders;
    uint32_t count, capacity;
    Array *in_progress; /* a list of names, which a suspended fiber can leave out of order */
} Autoloading;

static RequestState autoloading_state = {.size = sizeof(Autoloading)};

static uint32_t position_of(const Autoloading *state, const Callable *loader)
{
    uint32_t position = 0;
    while (position < state->count && !callable_equal(&state->loaders[position], loader))
        position++;
    return position;
}

void autoloader_register(const Callable *loader, bool prepend)
{
    Autoloading *state = request_state(&autoloading_state);
    if (position_of(state, loader) < state->count)
        return;
    if (state->count == state->capacity) {
        uint32_t capacity = MAX(state->capacity * 2, 4);
        state->loaders =
            heap_realloc(state->loaders, state->capacity * sizeof(Callable), capacity * sizeof(Callable));
        state->capacity = capacity;
    }
    if (prepend)
        memmove(state->loaders + 1, state->loaders, state->count * sizeof(Callable));
    state->loaders[prepend ? 0 : state->count] = callable_copy(loader);
    state->count++;
}

bool autoloader_unregister(const Callable *loader)
{
    Autoloading *state = request_state(&autoloading_state);
    uint32_t position = position_of(state, loader);
    if (position == state->count)
        return false;
    Callable removed = state->loaders[position];
    memmove(state->loaders + position, state->loaders + position + 1,
            (--state->count - position) * sizeof(Callable));
    callable_release(&removed);
    return true;
}

uint32_t autoloader_count(void)
{
    return ((const Autoloading *)request_state(&autoloading_state))->count;
}

const Callable *autoloader_at(uint32_t position)
{
    return &((const Autoloading *)request_state(&autoloading_state))->loaders[position];
}

static Class *find_loaded(const String *name)
{
    const Name *record = name_find_string(NAME_CLASS, name);
    return record ? name_class(record) : NULL;
}

/* `record` may be NULL. */
static Class *run_loaders(String *name, const Name *record)
{
    const Autoloading *state = request_state(&autoloading_state);
    for (uint32_t position = 0; position < state->count && request_check_stack();) {
        Callable loader = callable_copy(&state->loaders[position]);
        Value argument = value_string(string_retain(name));
        value_release(callable_call(&loader, &argument, 1));
        /* A loader may change the stack. As in PHP, the successor of one that has left is passed over. */
        bool has_stayed = position < state->count && callable_equal(&state->loaders[position], &loader);
        uint32_t now = has_stayed ? position : position_of(state, &loader);
        position = (now < state->count ? now : position) + 1;
        callable_release(&loader);
        record = record ? record : name_find_string(NAME_CLASS, name);
        Class *cls = record && !exception_pending() ? name_class(record) : NULL;
        if (cls || exception_pending())
            return cls;
    }
    return NULL;
}

Class *autoloaders_run(String *name)
{
    return run_loaders(name, NULL);
}

/* Its position among the names that are being loaded, or their count. */
static uint32_t find_in_progress(const Array *list, const String *name)
{
    for (uint32_t position = array_count(list); position--;) {
        const String *other = array_find_int(list, position)->string;
        if (other == name ||
            (other->length == name->length && span_equal_folded(string_span(other), string_span(name))))
            return position;
    }
    return array_count(list);
}

/* A name that is being loaded, or whose class waits for its parents, is not loaded again. */
static Class *autoload(String *name, const Name *record)
{
    Autoloading *state = request_state(&autoloading_state);
    if (!state->in_progress)
        state->in_progress = array_new(8);
    if (!state->count || find_in_progress(state->in_progress, name) < array_count(state->in_progress) ||
        class_is_being_declared(name))
        return NULL;
    array_append(&state->in_progress, value_string(string_retain(name)));
    Object *saved = exception_take();
    Class *cls = run_loaders(name, record);
    exception_restore(saved);
    uint32_t position = find_in_progress(state->in_progress, name);
    Value last = array_pop(&state->in_progress);
    if (position < array_count(state->in_progress))
        array_set_int(&state->in_progress, position, last);
    else
        value_release(last);
    return cls;
}

static Class *required(Class *cls, const String *name, ClassLookup how)
{
    if (!cls && how == LOOKUP_REQUIRE && !exception_pending())
        throw_plain_error("Class \"%s\" not found", name->data);
    return cls;
}

Class *class_lookup(const NameRef *name, ClassLookup how)
{
    Class *cls = name_class(name->name);
    return LIKELY(cls) || how == LOOKUP_LOADED
               ? cls
               : required(autoload(name->written, name->name), name->written, how);
}

static bool is_valid_name(const String *name)
{
    for (uint32_t i = 0; i < name->length; i++) {
        char c = name->data[i];
        if (!char_is_alnum(c) && c != '_' && c != '\\' && (unsigned char)c < 0x80)
            return false;
    }
    return name->length > 0;
}

Class *class_lookup_string(String *name, ClassLookup how)
{
    Class *cls = find_loaded(name);
    if (LIKELY(cls) || how == LOOKUP_LOADED)
        return cls;
    string_retain(name);
    if (is_valid_name(name)) {
        size_t skipped = name->data[0] == '\\';
        String *bare = string_slice(name, skipped, name->length - skipped);
        cls = autoload(bare, NULL);
        string_release(bare);
    }
    required(cls, name, how);
    string_release(name);
    return cls;
}

Class *class_lookup_relative(String *name, Class *scope, Class *called, ClassLookup how)
{
    Span text = string_span(name);
    bool is_self = span_equal_folded(text, SPAN("self"));
    bool is_static = span_equal_folded(text, SPAN("static"));
    if (!is_self && !is_static && !span_equal_folded(text, SPAN("parent")))
        return class_lookup_string(name, how);
    Class *cls = is_static ? called : is_self || !scope ? scope : scope->parent;
    if (!cls && scope && !is_static)
        throw_plain_error("Cannot access \"parent\" when current class scope has no parent");
    else if (!cls)
        throw_plain_error("Cannot access \"%s\" when no class scope is active", is_self     ? "self"
                                                                                : is_static ? "static"
                                                                                            : "parent");
    return cls;
}
