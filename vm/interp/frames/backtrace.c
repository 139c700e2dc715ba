/* Capturing backtraces. A frame is one call; the frame after it in the walk is that call's site. */
#include "vm/interp/frames/internal.h"

#include "vm/interp/call.h"
#include "vm/interp/compiled_calls.h"
#include "vm/interp/exec/operands.h"
#include "vm/interp/generator/state.h"
#include "vm/object/object.h"
#include "vm/request/ini.h"

Class *class_SensitiveParameterValue(void);

typedef struct TracedCall {
    const Func *func; /* of an inclusion, the included code; NULL if that has not started */
    String *file;     /* NULL if no PHP code made the call */
    Array *extra;     /* owned: the arguments beyond the parameters; or NULL */
    Object *object;   /* owned, with BACKTRACE_PROVIDE_OBJECT */
    uint32_t line;
    uint32_t argument_count;
    bool has_this, is_inclusion;
    uint8_t include_kind;
} TracedCall;

enum { FIRST_CAPACITY = 24 };

struct Backtrace {
    TracedCall *calls;
    Value *arguments; /* of all the calls, in order; owned */
    uint32_t count, capacity;
    uint32_t argument_count, argument_capacity;
    BacktraceOptions options;
    bool do_calls_own; /* any has `extra` or `object` */
    /* Where the two lists start out. */
    TracedCall first_calls[FIRST_CAPACITY];
    Value first_arguments[FIRST_CAPACITY];
};

typedef struct Capture {
    Backtrace *trace;
    uint32_t skip, limit;
    bool has_frames;  /* any has been seen */
    bool awaits_site; /* the last call has no site yet */
    bool was_top_level, was_builtin;
    SourceLocation innermost; /* of PHP code */
    uint32_t expression_line; /* while the first call is a constant expression without a site */
} Capture;

static NOINLINE void *grown(void *items, uint32_t *capacity, uint32_t wanted, size_t item_size)
{
    size_t old_size = *capacity * item_size;
    bool is_first = *capacity == FIRST_CAPACITY;
    *capacity = MAX(wanted, 2 * *capacity);
    return is_first ? memcpy(heap_alloc(*capacity * item_size), items, old_size)
                    : heap_realloc(items, old_size, *capacity * item_size);
}

ALWAYS_INLINE TracedCall *add_call(Backtrace *trace, const Func *func)
{
    if (trace->count == trace->capacity)
        trace->calls = grown(trace->calls, &trace->capacity, 0, sizeof(TracedCall));
    trace->calls[trace->count] = (TracedCall){func};
    return &trace->calls[trace->count++];
}

ALWAYS_INLINE void reserve_arguments(Backtrace *trace, uint32_t count)
{
    if (trace->argument_count + count > trace->argument_capacity)
        trace->arguments =
            grown(trace->arguments, &trace->argument_capacity, trace->argument_count + count, sizeof(Value));
}

ALWAYS_INLINE void note_context(Backtrace *trace, TracedCall *call, Value context)
{
    call->has_this = context.type == TYPE_OBJECT;
    if (trace->options & BACKTRACE_PROVIDE_OBJECT && call->has_this) {
        call->object = object_retain(context.object);
        trace->do_calls_own = true;
    }
}

ALWAYS_INLINE void note_extra_arguments(Backtrace *trace, TracedCall *call, Value passed)
{
    if (passed.type == TYPE_ARRAY) {
        call->extra = array_retain(passed.array);
        trace->do_calls_own = true;
    }
}

ALWAYS_INLINE void add_arguments(Backtrace *trace, TracedCall *call, const FrameView *view, Value passed)
{
    uint32_t count = passed.type == TYPE_INT ? (uint32_t)passed.integer : view->func->decl->param_count;
    if (view->pc)
        count = MIN(count, view->func->decl->param_count);
    note_extra_arguments(trace, call, passed);
    if (!count)
        return;
    reserve_arguments(trace, count);
    Value *arguments = trace->arguments + trace->argument_count;
    view_read_row(view, SLOT_FIRST_LOCAL, count, arguments);
    for (uint32_t i = 0; i < count; i++)
        value_store(&arguments[i], value_copy_or_null(value_load(&arguments[i])));
    trace->argument_count += call->argument_count = count;
}

ALWAYS_INLINE void add_frame(Backtrace *trace, const FrameView *view)
{
    TracedCall *call = add_call(trace, view->func);
    FuncFlags flags = view->func->decl->flags;
    if (flags & FUNC_TOP_LEVEL)
        return;
    if (trace->options == BACKTRACE_IGNORE_ARGS && !(flags & FUNC_CLOSURE)) { /* no slot need be read */
        call->has_this = view->func->scope && !(view->func->modifiers & MOD_STATIC);
        return;
    }
    Value fixed[SLOT_FIRST_LOCAL];
    view_read_row(view, SLOT_CONTEXT, SLOT_FIRST_LOCAL, fixed);
    if (view->func->scope)
        note_context(trace, call, value_load(&fixed[SLOT_CONTEXT]));
    if (!(trace->options & BACKTRACE_IGNORE_ARGS))
        add_arguments(trace, call, view, value_load(&fixed[SLOT_ARGUMENTS]));
}

static void drop_last_call(Backtrace *trace)
{
    const TracedCall *call = &trace->calls[--trace->count];
    for (uint32_t i = 0; i < call->argument_count; i++)
        value_release(trace->arguments[--trace->argument_count]);
    array_release_nullable(call->extra);
    if (call->object)
        object_release(call->object);
}

static void set_site(TracedCall *call, const FrameView *view)
{
    call->file = view->func->decl->unit->path;
    call->line = line_of(view->func, view->pc);
}

static void set_inclusion(TracedCall *call, const FrameView *view)
{
    set_site(call, view);
    call->is_inclusion = true;
    call->include_kind = view->pc->mode;
}

/* Whether PHP compiles this call of a builtin as an operator, which no backtrace shows. */
static bool is_operator(const Func *builtin, const FrameView *caller)
{
    const String *name = builtin->name;
    bool is_unary = string_is(name, "strlen") || string_is(name, "count") || string_is(name, "sizeof") ||
                    string_is(name, "strval") || string_is(name, "intval") || string_is(name, "floatval") ||
                    string_is(name, "get_class");
    if (builtin->scope || !(is_unary || string_is(name, "array_key_exists")))
        return false;
    return call_spelling_at(caller->func, caller->pc) == CALLED_BY_FULL_NAME &&
           caller->pc->c == (is_unary ? 1 : 2);
}

static void give_site(Capture *capture, const FrameView *view)
{
    Backtrace *trace = capture->trace;
    TracedCall *call = &trace->calls[trace->count - 1];
    capture->awaits_site = false;
    if (capture->was_top_level && view->pc && view->pc->opcode == OP_INCLUDE) {
        set_inclusion(call, view);
    } else if (capture->was_top_level) {
        drop_last_call(trace);
    } else if (view->pc && call->func->decl->builtin &&
               (call_is_transparent(call->func, view->func, view->pc) || is_operator(call->func, view))) {
        drop_last_call(trace);
        if (trace->count)
            set_site(call - 1, view);
    } else if (view->pc) {
        set_site(call, view);
    }
}

static bool is_full(const Capture *capture)
{
    return capture->limit && capture->trace->count >= capture->limit;
}

/* A class's constant expression shows as a call if it is the innermost code. */
static void note_constant_expression(Capture *capture, const FrameView *view)
{
    if (capture->has_frames || !view->pc || !view->func->decl->name->length)
        return;
    add_call(capture->trace, view->func);
    capture->has_frames = true;
    capture->expression_line = line_of(view->func, view->pc);
}

/* Its site is the first code outside it, unless that is on the same line. */
static void give_expression_site(Capture *capture, const FrameView *view)
{
    Backtrace *trace = capture->trace;
    set_site(trace->calls, view);
    if (trace->calls->line == capture->expression_line &&
        view->func->decl->unit == trace->calls->func->decl->unit)
        memmove(trace->calls, trace->calls + 1, --trace->count * sizeof(TracedCall));
    capture->expression_line = 0;
}

static NOINLINE bool capture_frame(const FrameView *view, void *data)
{
    Capture *capture = data;
    if (capture->awaits_site)
        give_site(capture, view);
    if (view->func->decl->flags & FUNC_THUNK) {
        note_constant_expression(capture, view);
        return true;
    }
    if (capture->expression_line && view->pc)
        give_expression_site(capture, view);
    bool calls_from_inclusion =
        capture->has_frames && !capture->was_top_level && view->pc && view->pc->opcode == OP_INCLUDE;
    if (calls_from_inclusion && !is_full(capture))
        set_inclusion(add_call(capture->trace, NULL), view);
    if (is_full(capture))
        return false;
    capture->has_frames = true;
    capture->was_top_level = view->func->decl->flags & FUNC_TOP_LEVEL;
    if (capture->skip) {
        capture->skip--;
        return true;
    }
    add_frame(capture->trace, view);
    capture->was_builtin = !view->pc;
    capture->awaits_site = true;
    return true;
}

/* Whether an ordinary call that comes next has nothing to do but give its site and add itself. */
ALWAYS_INLINE bool expects_ordinary_call(const Capture *capture)
{
    return !capture->skip && !capture->was_top_level && !capture->expression_line && !capture->was_builtin;
}

/* False if the trace is full. */
ALWAYS_INLINE bool arrive_at_ordinary_call(Capture *capture, SourceLocation where)
{
    Backtrace *trace = capture->trace;
    if (LIKELY(capture->awaits_site)) {
        trace->calls[trace->count - 1].file = where.file;
        trace->calls[trace->count - 1].line = where.line;
    }
    capture->has_frames = capture->awaits_site = true;
    return !is_full(capture);
}

static bool capture_running_frame(const FrameView *view, void *data)
{
    Capture *capture = data;
    if (!capture->innermost.file)
        capture->innermost = location_of_view(view);
    bool is_script = view->frame && view->frame == request->script_frame;
    if (is_script && view->pc->opcode != OP_INCLUDE && expects_ordinary_call(capture)) {
        arrive_at_ordinary_call(capture, location_of_view(view)); /* it is only a site */
        return false;
    }
    if (!call_is_ordinary(view->func, view->pc) || !expects_ordinary_call(capture))
        return capture_frame(view, data) && !is_script &&
               (!(view->func->decl->flags & FUNC_GENERATOR) ||
                generator_visit_delegators(view, capture_frame, data));
    if (!arrive_at_ordinary_call(capture, location_of_view(view)))
        return false;
    add_frame(capture->trace, view);
    return true;
}

/* As add_frame, with room for the arguments. */
ALWAYS_INLINE void add_compiled_call(Backtrace *trace, const CompiledFrame *frame,
                                     const CompiledCall *compiled)
{
    TracedCall *call = add_call(trace, compiled->func);
    if (compiled->func->scope)
        note_context(trace, call, compiled_frame_read(frame, &compiled->slots[SLOT_CONTEXT]));
    if (trace->options & BACKTRACE_IGNORE_ARGS)
        return;
    uint32_t count = compiled->slot_count - SLOT_FIRST_LOCAL;
    Value passed = compiled_frame_read(frame, &compiled->slots[SLOT_ARGUMENTS]);
    if (LIKELY(passed.type == TYPE_INT))
        count = MIN(count, (uint32_t)passed.integer);
    else
        note_extra_arguments(trace, call, passed);
    Value *arguments = trace->arguments + trace->argument_count;
    const SlotSource *sources = compiled->slots + SLOT_FIRST_LOCAL;
    trace->argument_count += call->argument_count = count;
    for (uint32_t i = 0; i < count; i++)
        value_store(&arguments[i], value_copy_or_null(compiled_frame_read(frame, &sources[i])));
}

static bool capture_compiled_frame(void *callee_frame, FrameVisitor *visit, void *data)
{
    Capture *capture = data;
    CompiledFrame frame;
    if (!jit_hooks.describe_frame(callee_frame, &frame) || !frame.site->has_ordinary_callers)
        return jit_hooks.visit_frames(callee_frame, visit, data);
    if (!frame.site->count) /* it has left its own frame, and is releasing the locals */
        return true;
    bool is_script = frame.site->ends_in_file;
    if (is_script &&
        (!request->script_frame || frame.bases[BASE_REAL_FRAME] != (const char *)request->script_frame))
        return jit_hooks.visit_frames(callee_frame, visit, data);
    const CompiledCall *call = frame.site->calls;
    const CompiledCall *end = call + frame.site->count - is_script;
    if (capture->skip == 1 && !capture->has_frames && call->func->decl->builtin) {
        capture->skip = 0;
        capture->has_frames = true;
        call++;
    } else if ((call < end && !call->is_ordinary) || !expects_ordinary_call(capture)) {
        return jit_hooks.visit_frames(callee_frame, visit, data);
    }
    if (!capture->innermost.file && call < end + is_script)
        capture->innermost = call->where;
    reserve_arguments(capture->trace, frame.site->slot_count);
    for (; call < end; call++) {
        if (!arrive_at_ordinary_call(capture, call->where))
            return false;
        add_compiled_call(capture->trace, &frame, call);
    }
    if (is_script)
        arrive_at_ordinary_call(capture, end->where); /* it is only a site */
    return !is_script;
}

ALWAYS_INLINE Capture capture_begin(BacktraceOptions options, uint32_t skip, uint32_t limit)
{
    Backtrace *trace = heap_alloc(sizeof(Backtrace));
    trace->calls = trace->first_calls;
    trace->arguments = trace->first_arguments;
    trace->count = trace->argument_count = 0;
    trace->capacity = trace->argument_capacity = FIRST_CAPACITY;
    trace->options = options;
    trace->do_calls_own = false;
    return (Capture){trace, skip, limit};
}

ALWAYS_INLINE Backtrace *capture_running(BacktraceOptions options, uint32_t skip, uint32_t limit,
                                         SourceLocation *innermost)
{
    Capture capture = capture_begin(options, skip, limit);
    frames_walk_with(capture_compiled_frame, capture_running_frame, &capture);
    if (innermost)
        *innermost = capture.innermost;
    if (capture.awaits_site && capture.was_top_level)
        drop_last_call(capture.trace);
    return capture.trace;
}

Backtrace *backtrace_capture_for_exception(SourceLocation *where)
{
    /* The whole trace of a stack overflow would not fit in what memory_limit leaves. */
    enum { CALLS_SHOWN_OF_OVERFLOW = 1000 };
    bool is_overflow = request->stack.limit == request->stack.end;
    return capture_running(ini_bool(&ini_exception_ignore_args) ? BACKTRACE_IGNORE_ARGS : 0, 0,
                           is_overflow ? CALLS_SHOWN_OF_OVERFLOW : 0, where);
}

ALWAYS_INLINE void visit_children(const Backtrace *trace, void (*visit)(Value child, void *data), void *data)
{
    const Value *argument = trace->arguments, *end = argument + trace->argument_count;
    /* Call by call, which is the order in which PHP frees them. */
    for (const TracedCall *call = trace->calls; trace->do_calls_own && call < trace->calls + trace->count;
         call++) {
        if (call->object)
            visit(value_object(call->object), data);
        for (const Value *last = argument + call->argument_count; argument < last; argument++) {
            if (value_is_counted(*argument))
                visit(*argument, data);
        }
        if (call->extra)
            visit(value_array(call->extra), data);
    }
    for (; argument < end; argument++) {
        if (value_is_counted(*argument))
            visit(*argument, data);
    }
}

void backtrace_visit_children(const Backtrace *trace, void (*visit)(Value child, void *data), void *data)
{
    visit_children(trace, visit, data);
}

ALWAYS_INLINE void release_child(Value child, void *data)
{
    value_release(child);
}

void backtrace_free(Backtrace *trace)
{
    visit_children(trace, release_child, NULL);
    if (trace->capacity > FIRST_CAPACITY)
        heap_free(trace->calls, trace->capacity * sizeof(TracedCall));
    if (trace->argument_capacity > FIRST_CAPACITY)
        heap_free(trace->arguments, trace->argument_capacity * sizeof(Value));
    heap_free(trace, sizeof(Backtrace));
}

/* PHP's array */

ALWAYS_INLINE Value shown_argument(const FuncDecl *decl, uint32_t position, Value argument)
{
    bool is_declared = position < decl->param_count || decl->flags & FUNC_VARIADIC;
    argument = value_copy_deref(argument);
    if (!is_declared || !(decl->params[MIN(position, decl->param_count)].flags & PARAM_SENSITIVE))
        return argument;
    Object *wrapper = object_new(class_SensitiveParameterValue());
    wrapper->properties[0] = argument;
    return value_object(wrapper);
}

static Array *shown_arguments(const TracedCall *call, const Value *arguments)
{
    const FuncDecl *decl = call->func->decl;
    Array *list = call->argument_count ? array_new(call->argument_count) : array_empty();
    for (uint32_t i = 0; i < call->argument_count; i++)
        array_push_reserved(list, shown_argument(decl, i, arguments[i]));
    if (LIKELY(!call->extra))
        return list;
    array_each(entry, call->extra) {
        Value argument = shown_argument(decl, decl->param_count, *entry.slot);
        if (entry_key(entry).string)
            array_set_name(&list, entry_key(entry).string, argument);
        else
            array_append(&list, argument);
    }
    return list;
}

/* In their order. An inclusion has its "args" before its "function". */
typedef enum Field {
    FIELD_FILE,
    FIELD_LINE,
    FIELD_INCLUDED,
    FIELD_FUNCTION,
    FIELD_CLASS,
    FIELD_OBJECT,
    FIELD_TYPE,
    FIELD_ARGS,
    FIELD_COUNT
} Field;

/* An entry is made at once, when its fields are known. */
typedef struct Fields {
    uint32_t present; /* a bit for each Field */
    Value *end;       /* of their values */
} Fields;

ALWAYS_INLINE void add_field(Fields *fields, Field field, Value value)
{
    fields->present |= 1U << field;
    value_store(fields->end++, value);
}

static _Atomic(const Shape *) entry_shapes[1 << FIELD_COUNT];

static COLD NOINLINE Array *first_record_of(uint32_t present, const Value *values)
{
    static const char *const names[FIELD_COUNT] = {"file",  "line",   "args", "function",
                                                   "class", "object", "type", "args"};
    String *keys[FIELD_COUNT];
    uint32_t count = 0;
    for (uint32_t left = present; left; left &= left - 1)
        keys[count++] = string_intern(span_of(names[__builtin_ctz(left)]));
    const Shape *shape = shape_for_keys(keys, count);
    entry_shapes[present] = shape;
    if (shape)
        return array_new_record(shape, values);
    Array *entry = array_empty();
    for (uint32_t i = 0; i < count; i++)
        array_set_name(&entry, keys[i], values[i]);
    return entry;
}

ALWAYS_INLINE Array *record_of(uint32_t present, const Value *values)
{
    const Shape *shape = atomic_load_explicit(&entry_shapes[present], memory_order_acquire);
    return LIKELY(shape) ? array_new_record(shape, values) : first_record_of(present, values);
}

/* As in PHP, an inclusion names its file only if some call was made from within that. */
ALWAYS_INLINE void describe_inclusion(Fields *fields, const TracedCall *call, bool names_file)
{
    static const char *const keywords[] = {"include", "include_once", "require", "require_once", "eval"};
    if (names_file && call->func && call->include_kind != INCLUDE_EVAL) {
        Value path = value_string(call->func->decl->unit->path);
        add_field(fields, FIELD_INCLUDED, value_array(array_new_list(&path, 1)));
    }
    add_field(fields, FIELD_FUNCTION, value_string(string_intern(span_of(keywords[call->include_kind]))));
}

ALWAYS_INLINE void describe_call(Fields *fields, const TracedCall *call)
{
    add_field(fields, FIELD_FUNCTION, value_string(string_retain(call->func->name)));
    if (!call->func->scope || call->func->decl->flags & FUNC_THUNK)
        return;
    add_field(fields, FIELD_CLASS, value_string(call->func->scope->name));
    if (call->object)
        add_field(fields, FIELD_OBJECT, value_object(object_retain(call->object)));
    add_field(fields, FIELD_TYPE, value_string(call->has_this ? LITERAL("->") : LITERAL("::")));
}

Array *backtrace_to_array(const Backtrace *trace)
{
    Array *entries = array_new(trace->count);
    const Value *arguments = trace->arguments;
    for (uint32_t i = 0; i < trace->count; i++) {
        const TracedCall *call = &trace->calls[i];
        Value values[FIELD_COUNT];
        Fields fields = {0, values};
        if (call->file) {
            add_field(&fields, FIELD_FILE, value_string(call->file));
            add_field(&fields, FIELD_LINE, value_int(call->line));
        }
        if (UNLIKELY(call->is_inclusion)) {
            describe_inclusion(&fields, call, i > 0);
        } else {
            describe_call(&fields, call);
            if (!(trace->options & BACKTRACE_IGNORE_ARGS) && !(call->func->decl->flags & FUNC_THUNK))
                add_field(&fields, FIELD_ARGS, value_array(shown_arguments(call, arguments)));
        }
        arguments += call->argument_count;
        array_push_reserved(entries, value_array(record_of(fields.present, values)));
    }
    return entries;
}

static Array *finish_as_array(Backtrace *trace)
{
    Array *entries = backtrace_to_array(trace);
    backtrace_free(trace);
    return entries;
}

Array *backtrace_capture(BacktraceOptions options, uint32_t skip, uint32_t limit)
{
    return finish_as_array(capture_running(options, skip, limit, NULL));
}

Array *backtrace_of_frames(void (*walk)(void *source, FrameVisitor *visit, void *data), void *source,
                           BacktraceOptions options)
{
    Capture capture = capture_begin(options, 0, 0);
    walk(source, capture_frame, &capture);
    return finish_as_array(capture.trace);
}
