/*
 * Tables of variables by name. An entry is either the variable itself, or a PLACE that points at the
 * frame slot where the variable lives for now.
 */
#include "vm/interp/frames/internal.h"

#include "vm/interp/call.h"
#include "vm/interp/run/activation.h"
#include "vm/request/lifecycle.h"

struct VarTable {
    Array *entries;               /* NULL while all the variables are in the owner's slots */
    Frame *owner;                 /* NULL for the globals */
    uint32_t expected_count;      /* of variables that have no slot */
    uint32_t loaded_superglobals; /* a bit for each of lazy_superglobals */
};

static const char *const eager_superglobals[] = {"argv", "argc", "_GET", "_POST", "_COOKIE", "_FILES"};
static const char *const lazy_superglobals[] = {"_SERVER", "_ENV", "_REQUEST"};

static void load_superglobal(VarTable *table, const char *text)
{
    String *name = string_intern(span_of(text));
    Value value = superglobal_initial_value(name);
    if (value.type != TYPE_UNDEF)
        array_set_name(&table->entries, name, value);
}

static void init_globals(void *state)
{
    VarTable *table = state;
    table->entries = array_new_hash(32);
    for (size_t i = 0; i < COUNT_OF(eager_superglobals); i++)
        load_superglobal(table, eager_superglobals[i]);
    array_set_name(&table->entries, LITERAL("_SERVER"), value_null()); /* keeps its place in the order */
}

static RequestState globals_state = {.size = sizeof(VarTable), .init = init_globals};

VarTable *globals_table(void)
{
    return request_state(&globals_state);
}

VarTable *frame_variables(Frame *frame)
{
    if (!frame->variables) {
        frame->variables = heap_alloc(sizeof(VarTable));
        *frame->variables = (VarTable){.owner = frame};
    }
    return frame->variables;
}

static bool find_variables(const FrameView *view, void *data)
{
    if (view->pc && view->func->decl->flags & FUNC_DYNAMIC_VARS)
        *(VarTable **)data = frame_variables(view->frame);
    return !view->pc;
}

VarTable *caller_variables(void)
{
    VarTable *table = NULL;
    frames_walk(find_variables, &table);
    return table;
}

static Array **entries_of(VarTable *table)
{
    enum { FEWEST_ENTRIES = 8 }; /* the size that is quickest to make */
    if (LIKELY(table->entries))
        return &table->entries;
    const FuncDecl *decl = table->owner->func->decl;
    table->entries = array_new_hash(
        MAX(decl->first_temp - SLOT_FIRST_LOCAL + table->expected_count, (uint32_t)FEWEST_ENTRIES));
    for (Slot slot = SLOT_FIRST_LOCAL; slot < decl->first_temp; slot++) {
        if (decl->slot_names[slot])
            array_add_new(&table->entries, key_of_name(decl->slot_names[slot]),
                          value_place(&table->owner->slots[slot]));
    }
    return &table->entries;
}

void variables_expect(VarTable *table, uint32_t count)
{
    table->expected_count = count;
}

/* Whether searching the owner's names is cheaper than making a table of them. */
static bool is_searched_in_place(const VarTable *table)
{
    enum { MOST_SLOTS_SEARCHED = 32 };
    return !table->entries && table->owner->func->decl->first_temp <= MOST_SLOTS_SEARCHED;
}

static Value *find_slot(Frame *frame, const String *name)
{
    const FuncDecl *decl = frame->func->decl;
    uint32_t hash = string_hash(name);
    for (Slot slot = SLOT_FIRST_LOCAL; slot < decl->first_temp; slot++) {
        const String *own = decl->slot_names[slot];
        if (own && string_hash(own) == hash && string_equal(own, name))
            return &frame->slots[slot];
    }
    return NULL;
}

static void load_lazily(VarTable *table, const String *name)
{
    for (size_t i = 0; i < COUNT_OF(lazy_superglobals); i++) {
        if (name->data[1] == lazy_superglobals[i][1] && !(table->loaded_superglobals & 1U << i) &&
            string_equal_span(name, span_of(lazy_superglobals[i]))) {
            table->loaded_superglobals |= 1U << i;
            load_superglobal(table, lazy_superglobals[i]);
        }
    }
}

static void load_if_superglobal(VarTable *table, const String *name)
{
    if (!table->owner && name->data[0] == '_')
        load_lazily(table, name);
}

static Value *find_entry(VarTable *table, const String *name)
{
    load_if_superglobal(table, name);
    return array_find_name(*entries_of(table), name);
}

static Value *variable_of(Value *entry)
{
    return entry->type == TYPE_PLACE ? entry->place : entry;
}

Value *variables_find(VarTable *table, String *name)
{
    Value *entry = is_searched_in_place(table) ? find_slot(table->owner, name) : find_entry(table, name);
    return entry && variable_of(entry)->type != TYPE_UNDEF ? variable_of(entry) : NULL;
}

/* UNDEF if it was not set, and then the caller must set it. */
ALWAYS_INLINE Value *find_or_add(VarTable *table, String *name)
{
    Value *slot = is_searched_in_place(table) ? find_slot(table->owner, name) : NULL;
    if (slot)
        return slot;
    load_if_superglobal(table, name);
    uint32_t count = array_count(*entries_of(table));
    Value *entry = array_slot_name(&table->entries, name);
    if (array_count(table->entries) > count)
        entry->type = TYPE_UNDEF;
    return variable_of(entry);
}

Value *variables_place(VarTable *table, String *name)
{
    Value *variable = find_or_add(table, name);
    if (variable->type == TYPE_UNDEF)
        variable->type = TYPE_NULL;
    return variable;
}

Value *variables_place_if_unset(VarTable *table, String *name)
{
    Value *variable = find_or_add(table, name);
    if (variable->type != TYPE_UNDEF)
        return NULL;
    variable->type = TYPE_NULL;
    return variable;
}

void variables_unset(VarTable *table, String *name)
{
    Value *entry = find_entry(table, name);
    if (entry && entry->type == TYPE_PLACE)
        place_replace(entry->place, value_undef());
    else if (entry)
        array_remove(&table->entries, key_of_name(name));
}

static Array *slots_to_array(const Frame *frame)
{
    const FuncDecl *decl = frame->func->decl;
    Array *result = array_new_hash(decl->first_temp - SLOT_FIRST_LOCAL);
    for (Slot slot = SLOT_FIRST_LOCAL; slot < decl->first_temp; slot++) {
        if (decl->slot_names[slot] && frame->slots[slot].type != TYPE_UNDEF)
            array_set_string(&result, decl->slot_names[slot], value_copy_element(frame->slots[slot]));
    }
    return result;
}

Array *variables_to_array(VarTable *table)
{
    if (!table->entries)
        return slots_to_array(table->owner);
    if (!table->owner)
        load_lazily(table, LITERAL("_SERVER"));
    Array *result = array_new_hash(array_count(*entries_of(table)));
    array_each(entry, table->entries) {
        Value value = *variable_of(entry.slot);
        if (value.type != TYPE_UNDEF)
            array_set_string(&result, entry_key(entry).string, value_copy_element(value));
    }
    return result;
}

void variables_visit_children(const VarTable *table, void (*visit)(Value child, void *data), void *data)
{
    if (table->entries)
        visit(value_array(table->entries), data);
}

void variables_free(VarTable *table)
{
    Array *entries = table->entries;
    heap_free(table, sizeof(VarTable));
    array_release_nullable(entries);
}

void globals_release_objects(void)
{
    VarTable *table = request_state_if_started(&globals_state);
    for (bool has_released = table != NULL; has_released;) {
        has_released = false;
        for (ArrayPosition at = array_end(table->entries); at-- && !exception_pending();) {
            const Value *entry = at < array_end(table->entries) ? array_value_at(table->entries, at) : NULL;
            if (entry && entry->type == TYPE_OBJECT && entry->counted->count == 1) {
                value_release(array_take_at(&table->entries, at));
                has_released = true;
            }
        }
    }
}

/* Top-level code */

/* Moves the variables into the frame's slots. homes[slot] remembers an outer frame's slot that one came from.
 */
static void attach(Frame *frame, Value **homes)
{
    const FuncDecl *decl = frame->func->decl;
    VarTable *table = frame->variables;
    for (Slot slot = SLOT_FIRST_LOCAL; slot < decl->first_temp; slot++) {
        if (!decl->slot_names[slot])
            continue;
        Value *entry = find_entry(table, decl->slot_names[slot]);
        homes[slot] = entry && entry->type == TYPE_PLACE ? entry->place : NULL;
        if (entry) {
            frame->slots[slot] = *variable_of(entry);
            variable_of(entry)->type = homes[slot] ? TYPE_UNDEF : TYPE_NULL;
        }
        *(entry ? entry : array_slot_name(&table->entries, decl->slot_names[slot])) =
            value_place(&frame->slots[slot]);
    }
}

static void detach(Frame *frame, Value *const *homes)
{
    const FuncDecl *decl = frame->func->decl;
    VarTable *table = frame->variables;
    for (Slot slot = SLOT_FIRST_LOCAL; slot < decl->first_temp; slot++) {
        if (!decl->slot_names[slot])
            continue;
        Value *entry = array_find_name(table->entries, decl->slot_names[slot]);
        if (homes[slot]) {
            *homes[slot] = frame->slots[slot];
            *entry = value_place(homes[slot]);
        } else if (frame->slots[slot].type != TYPE_UNDEF) {
            *entry = frame->slots[slot];
        } else {
            array_take(&table->entries, key_of_name(decl->slot_names[slot]));
        }
        frame->slots[slot].type = TYPE_UNDEF;
    }
    frame->variables = NULL;
}

/* Each run of top-level code has its own static variables. */
static void reset_statics(const Func *main)
{
    for (uint32_t i = 0; i < main->decl->static_count; i++)
        place_replace(&func_static_variables(main)[i], value_undef());
}

static bool note_call(const FrameView *view, void *data)
{
    *(bool *)data = true;
    return false;
}

static bool is_in_call(void)
{
    bool is_found = false;
    frames_walk(note_call, &is_found);
    return is_found;
}

/* The frame is on the heap, because the globals still point into it after a fatal error has left the stack.
 */
Value run_top_level(Func *main, Value context, VarTable *table)
{
    const FuncDecl *decl = main->decl;
    size_t size = frame_size(decl) + decl->first_temp * sizeof(Value *);
    Frame *frame = heap_alloc_zeroed(size);
    Value **homes = (Value **)(frame->slots + decl->slot_count);
    frame->func = main;
    frame->pc = decl->code;
    frame->variables = table;
    frame->slots[SLOT_CONTEXT] = context;
    frame->slots[SLOT_ARGUMENTS] = value_int(0);
    reset_statics(main);
    attach(frame, homes);

    bool is_script = !request->frame && !is_in_call();
    frame_link(frame, __builtin_frame_address(0));
    if (is_script)
        request->script_frame = frame;
    count_arrival(frame->func, 0);
    Value result = frame_start(frame);
    request->frame = frame->caller;
    if (is_script)
        request->script_frame = NULL;

    detach(frame, homes);
    result = frame_finish(frame, result);
    heap_free(frame, size);
    return result;
}

Value run_unit(const Unit *unit)
{
    return run_top_level(func_for_scope(unit->main, NULL), value_null(), globals_table());
}
