/*
 * A backtrace starts from a call, where every frame has its frame pointer and a stack map. A signal can
 * land in a prologue, between two calls, or in a library that has no frame pointers. So libunwind takes
 * the first steps, as far as a PHP frame that is stopped at a call, and the engine's own walk, which is
 * many times as fast, takes the rest.
 */
#include "jit/tools/interrupted.h"

#include "hhir/lower/recovery.h"
#include "jit/frames/walk.h"
#include "jit/tools/source_map.h"
#include "vm/bytecode/print.h"
#include "vm/interp/walk.h"
#include "vm/object/class.h"

#include <dlfcn.h>

enum { MOST_UNWINDER_STEPS = 64, MOST_WORDS_SEARCHED = 16 << 10 };

const char *const call_tier_names[] = {
#define X(NAME, text) text,
    CALL_TIERS(X)
#undef X
};

typedef struct Walk {
    InterruptedCall *calls;
    uint32_t count, capacity;
    Frame *linked;
} Walk;

const Translation *interrupted_translation(unw_word_t address)
{
    return jit_code_cache ? translation_at((const void *)address) : NULL;
}

/* libunwind can be slow to give up on an address that is in no library, so the loader is asked first. */
static bool has_unwind_data(unw_word_t address)
{
    struct dl_find_object library;
    unw_proc_info_t info;
    const CodeCache *cache = jit_code_cache;
    return (cache && code_cache_contains(cache, (const void *)address)) ||
           (_dl_find_object((void *)address, &library) == 0 &&
            unw_get_proc_info_by_ip(unw_local_addr_space, address, &info, NULL) == 0);
}

bool interrupted_step(unw_cursor_t *cursor, bool is_first)
{
    unw_word_t address;
    unw_get_reg(cursor, UNW_REG_IP, &address);
    return has_unwind_data(address - !is_first) && unw_step(cursor) > 0;
}

bool interrupted_func_name(const Func *func, char *buffer, size_t size)
{
    enum { LONGEST_DECORATION = 32 };
    if ((func->scope ? func->scope->name->length : 0) + (func->name ? func->name->length : 0) +
            LONGEST_DECORATION >
        size)
        return false;
    *buffer = '\0';
    func_show(func, &(Text){buffer, 0, size}); /* it has room, and so does not allocate */
    return true;
}

static bool add_call(Walk *walk, const Func *func, uint32_t line, CallTier tier)
{
    bool is_placeholder = func->decl->flags & FUNC_THUNK && !func->decl->code_length;
    if (walk->count < walk->capacity && !is_placeholder)
        walk->calls[walk->count++] = (InterruptedCall){func, line, func->decl->code ? tier : CALL_IN_BUILTIN};
    return walk->count < walk->capacity;
}

static uint32_t line_at(const Func *func, size_t index)
{
    return func->decl->code && index < func->decl->code_length ? func->decl->lines[index] : 0;
}

static CallTier tier_in(const Translation *translation, bool is_inlined)
{
    if (is_inlined)
        return CALL_IN_INLINED;
    return translation->job.tier == TIER_OPTIMIZED ? CALL_IN_OPTIMIZED : CALL_IN_PROFILING;
}

static bool add_view(const FrameView *view, void *walk)
{
    bool is_inlined;
    const Translation *translation = translation_of_view(view, &is_inlined);
    return add_call(walk, view->func, view->pc ? line_at(view->func, view->pc - view->func->decl->code) : 0,
                    translation ? tier_in(translation, is_inlined) : CALL_IN_INTERPRETER);
}

static void add_instruction(Walk *walk, const Translation *translation, const uint8_t *address)
{
    if (!translation->source_map) {
        add_call(walk, translation->job.func, 0, tier_in(translation, false));
        return;
    }
    const SourceSpan *span = source_map_find(translation->source_map, address);
    uint32_t line = span->line;
    for (const SourceFrame *frame = span->frame; frame; line = frame->call_line, frame = frame->caller)
        add_call(walk, frame->func, line, tier_in(translation, frame->caller));
}

/* NULL if the call has none, as a call of a small helper has not. */
static const Recovery *state_of_call(const Translation *translation, const uint8_t *return_address)
{
    const Site *site = compiled_code_site(&translation->code, return_address);
    const Recovery *recovery = site ? (const Recovery *)site->tag : NULL;
    return recovery && recovery->frame ? recovery : NULL;
}

static void add_stopped_frame(Walk *walk, const Translation *translation, const uint8_t *return_address)
{
    const Recovery *recovery = state_of_call(translation, return_address);
    if (!recovery) {
        add_instruction(walk, translation, return_address - 1);
        return;
    }
    BytecodeOffset pc = recovery->pc;
    for (const InlineFrameData *frame = recovery->frame; frame; pc = frame->call_pc, frame = frame->caller)
        add_call(walk, frame->func, line_at(frame->func, pc.index), tier_in(translation, frame->caller));
}

static void walk_from(Walk *walk, void *native_frame)
{
    frames_walk_from(walk->linked, native_frame, &request->stack, add_view, walk);
}

/* While a translation hands its frame back, the linked frame shows the same call. */
static void skip_own_frame(Walk *walk, const Translation *translation)
{
    if (translation->runs_on_frame && walk->linked && walk->linked->func == translation->job.func)
        walk->linked = walk->linked->caller;
}

static bool is_on_stack(uintptr_t address)
{
    return address >= request->stack.end && address < request->stack.top;
}

/* False if the unwinder lost its way before it came to a PHP frame. */
static bool unwind(Walk *walk, unw_cursor_t *cursor)
{
    for (int step = 0; step < MOST_UNWINDER_STEPS; step++) {
        unw_word_t address, frame_end;
        unw_get_reg(cursor, UNW_REG_IP, &address);
        const Translation *translation = interrupted_translation(address);
        if (!interrupted_step(cursor, step == 0) || unw_get_reg(cursor, UNW_REG_SP, &frame_end) < 0 ||
            !is_on_stack(frame_end))
            return false;
        if (translation)
            skip_own_frame(walk, translation);
        if (translation && step == 0) {
            add_instruction(walk, translation, (const uint8_t *)address);
        } else if (translation) {
            add_stopped_frame(walk, translation, (const uint8_t *)address);
            walk_from(walk, (NativeFrame *)frame_end - 1);
            return true;
        } else if (walk->linked && is_on_stack((uintptr_t)walk->linked->native_frame) &&
                   frame_end > (uintptr_t)walk->linked->native_frame) {
            walk_from(walk, walk->linked->native_frame);
            return true;
        }
    }
    return false;
}

/* Whether these two words could be the frame of a builtin that compiled code has called. */
static bool looks_like_builtin_frame(const NativeFrame *frame)
{
    const Translation *translation = interrupted_translation((uintptr_t)frame->return_address);
    const Recovery *recovery = translation ? state_of_call(translation, frame->return_address) : NULL;
    return recovery && !recovery->frame->func->decl->code && frame->caller > frame &&
           (size_t)((char *)frame->caller - (char *)frame) > translation->code.maps->frame_size;
}

/*
 * For code without unwind data, as a compiled regular expression is: some builtin called it. Compiled code
 * cannot be a builtin's direct callee, so a frame that claims to be is left over from an earlier call.
 */
__attribute__((no_sanitize_address)) static void search_stack(Walk *walk, uintptr_t start)
{
    uintptr_t anchor = walk->linked ? (uintptr_t)walk->linked->native_frame : 0;
    uintptr_t end = MIN(is_on_stack(anchor) ? anchor : request->stack.top, start + MOST_WORDS_SEARCHED * 8);
    for (uintptr_t at = align_up(start, sizeof(void *)); at + sizeof(NativeFrame) <= end;
         at += sizeof(void *)) {
        NativeFrame *frame = (NativeFrame *)at;
        if (looks_like_builtin_frame(frame) && is_on_stack((uintptr_t)(frame->caller + 1)) &&
            !looks_like_builtin_frame(frame->caller)) {
            walk_from(walk, frame);
            return;
        }
    }
    if (anchor)
        walk_from(walk, (void *)anchor);
}

uint32_t interrupted_calls(void *context, InterruptedCall *calls, uint32_t capacity)
{
    unw_cursor_t cursor;
    unw_word_t stack_pointer;
    if (!request || unw_init_local2(&cursor, context, UNW_INIT_SIGNAL_FRAME) < 0 ||
        unw_get_reg(&cursor, UNW_REG_SP, &stack_pointer) < 0 || !is_on_stack(stack_pointer))
        return 0;
    Walk walk = {calls, 0, capacity, request->frame};
    if (!unwind(&walk, &cursor))
        search_stack(&walk, stack_pointer);
    return walk.count;
}
