/*
 * Signal handlers cannot allocate, so everything lies in one lazily committed mapping, and is only ever
 * appended to. Handlers take turns under a flag; a reader needs only the counts, which are published last.
 */
#include "jit/tools/samples.h"

#include "vm/object/class.h"

#include <inttypes.h>
#include <sched.h>
#include <sys/mman.h>

enum {
    MOST_FUNCTIONS = 1 << 16,
    FUNCTION_BUCKETS = 1 << 12,
    NAME_BYTES = 16 << 20,
    MOST_STACKS = 1 << 20,
    STACKS_KEPT_FOR_OVERFLOW = 1 << 16,
};

/* Functions and stacks are numbered from 1, as in the file. These three stand for no function. */
typedef uint32_t SampledId, StackId;
enum { SAMPLED_ENGINE = 1, SAMPLED_OUTER_CALLS, SAMPLED_OTHER };

typedef struct Sampled {
    uint64_t key;
    SampledId next_in_bucket;
    const char *name;
    DumpSource source;
    uint64_t code_hash;
} Sampled;

typedef struct Stack {
    StackId caller, first_callee, next;
    SampledId function;
    uint32_t line;
    CallTier tier;
    _Atomic uint64_t microseconds;
} Stack;

typedef struct Samples {
    atomic_flag is_locked;
    _Atomic uint32_t function_count, stack_count;
    size_t name_bytes;
    SampledId buckets[FUNCTION_BUCKETS];
    Sampled functions[1 + MOST_FUNCTIONS];
    Stack stacks[1 + MOST_STACKS]; /* the first is the root */
    char names[NAME_BYTES];
} Samples;

static Samples *samples; /* set before any request */

bool samples_open(void)
{
    void *memory = mmap(NULL, sizeof(Samples), PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return false;
    samples = memory;
    samples->functions[SAMPLED_ENGINE].name = "[engine]";
    samples->functions[SAMPLED_OUTER_CALLS].name = "[outer calls]";
    samples->functions[SAMPLED_OTHER].name = "[other]";
    samples->function_count = SAMPLED_OTHER;
    return true;
}

/* Not its address, which another function can get once this one's file has been freed. */
static uint64_t key_of(const Func *func)
{
    const FuncDecl *decl = func->decl;
    uint64_t key = hash_combine(decl->unit ? decl->unit->content_hash : 0, decl->first_line);
    key = hash_combine(key, decl->code_length);
    key = hash_combine(key, func->name ? hash_bytes(string_span(func->name)) : 0);
    return hash_combine(key, func->scope ? hash_bytes(string_span(func->scope->name)) : 0);
}

static const char *keep_written_name(void)
{
    const char *name = samples->names + samples->name_bytes;
    samples->name_bytes += strlen(name) + 1;
    return name;
}

static bool describe(Sampled *sampled, const Func *func)
{
    const FuncDecl *decl = func->decl;
    size_t path_size = decl->code ? decl->unit->path->length + 1 : 0, room = NAME_BYTES - samples->name_bytes;
    if (path_size > room ||
        !interrupted_func_name(func, samples->names + samples->name_bytes, room - path_size))
        return false;
    sampled->name = keep_written_name();
    if (decl->code) {
        sampled->source = dump_source_of(decl);
        memcpy(samples->names + samples->name_bytes, sampled->source.path, path_size);
        sampled->source.path = keep_written_name();
        sampled->code_hash = dump_code_hash(decl);
    }
    return true;
}

static SampledId function_id(const Func *func)
{
    uint64_t key = key_of(func);
    SampledId *bucket = &samples->buckets[key % FUNCTION_BUCKETS];
    for (SampledId id = *bucket; id; id = samples->functions[id].next_in_bucket) {
        if (samples->functions[id].key == key)
            return id;
    }
    Sampled sampled = {key, *bucket};
    if (samples->function_count == MOST_FUNCTIONS || !describe(&sampled, func))
        return SAMPLED_OTHER;
    *bucket = samples->function_count + 1;
    samples->functions[*bucket] = sampled;
    return ++samples->function_count;
}

/* Zero if it is new and the tree has `limit` stacks already. */
static StackId stack_under(StackId caller, SampledId function, uint32_t line, CallTier tier, uint32_t limit)
{
    StackId *first = &samples->stacks[caller].first_callee;
    for (StackId id = *first; id; id = samples->stacks[id].next) {
        const Stack *stack = &samples->stacks[id];
        if (stack->function == function && stack->line == line && stack->tier == tier)
            return id;
    }
    if (samples->stack_count >= limit)
        return 0;
    samples->stacks[samples->stack_count + 1] = (Stack){caller, 0, *first, function, line, tier};
    return *first = ++samples->stack_count;
}

static StackId stack_of_call(StackId caller, InterruptedCall call, uint32_t limit)
{
    return stack_under(caller, function_id(call.func), call.line, call.tier, limit);
}

/* There is always room for these two. */
static StackId root_named(SampledId function)
{
    return stack_under(0, function, 0, CALL_IN_ENGINE, MOST_STACKS);
}

/* Once the tree is nearly full, a new stack keeps only its innermost call, so that own times stay right. */
static StackId stack_of(const InterruptedCall *calls, uint32_t count)
{
    if (!count)
        return root_named(SAMPLED_ENGINE);
    StackId stack = count == MOST_SAMPLED_CALLS ? root_named(SAMPLED_OUTER_CALLS) : 0;
    while (count && (stack = stack_of_call(stack, calls[count - 1], MOST_STACKS - STACKS_KEPT_FOR_OVERFLOW)))
        count--;
    if (stack)
        return stack;
    StackId outer = root_named(SAMPLED_OUTER_CALLS);
    stack = stack_of_call(outer, calls[0], MOST_STACKS - 1);
    return stack ? stack : outer;
}

void samples_add(const InterruptedCall *calls, uint32_t count, uint64_t microseconds)
{
    while (atomic_flag_test_and_set_explicit(&samples->is_locked, memory_order_acquire))
        sched_yield();
    samples->stacks[stack_of(calls, count)].microseconds += microseconds;
    atomic_flag_clear_explicit(&samples->is_locked, memory_order_release);
}

void samples_follow_fork(void)
{
    atomic_flag_clear(&samples->is_locked);
}

static void dump_stack(DumpWriter *writer, StackId id)
{
    const Stack *stack = &samples->stacks[id];
    text_printf(&writer->record,
                "{\"record\":\"stack\",\"id\":%u,\"caller\":%u,\"sampled\":%u,\"line\":%u,\"tier\":\"%s\","
                "\"us\":%" PRIu64 "}",
                id, stack->caller, stack->function, stack->line, call_tier_names[stack->tier],
                atomic_load(&stack->microseconds));
    dump_end_record(writer);
}

void samples_dump(DumpWriter *writer)
{
    uint32_t stack_count = samples ? samples->stack_count : 0;
    uint32_t function_count = stack_count ? samples->function_count : 0;
    for (SampledId id = 1; id <= function_count; id++) {
        const Sampled *sampled = &samples->functions[id];
        dump_sampled(writer, id, sampled->name, &sampled->source, sampled->code_hash);
    }
    for (StackId id = 1; id <= stack_count; id++)
        dump_stack(writer, id);
}
