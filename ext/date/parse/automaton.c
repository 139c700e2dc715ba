/*
 * Patterns become a nondeterministic automaton by Thompson's construction. Matching runs the
 * deterministic one whose states are sets of its nodes; a state is made when some text first reaches it,
 * under a lock, and is published atomically, so that matching familiar text is one load for each byte.
 */
#include "ext/date/parse/automaton.h"

#include "base/bitset.h"
#include "base/map.h"
#include "base/vec.h"
#include "ext/standard/string/byte_set.h"

#include <pthread.h>
#include <stdatomic.h>

typedef uint32_t NodeId; /* zero is none */

typedef struct Node {
    const ByteSet *bytes; /* one of which leads to `next`; NULL if `next` and `other` cost nothing */
    NodeId next, other;
    int accepted_rule;
} Node;

typedef struct State {
    int accepted_rule;
    VEC(NodeId) nodes; /* those that consume or accept, in order; none in the dead state */
    _Atomic(struct State *) successors[256];
} State;

struct Automaton {
    const PatternDefinition *definitions;
    Arena arena;
    VEC(Node) nodes;
    VEC(NodeId) rule_starts;
    const ByteSet *sets_of_one[256];
    Map states; /* by the bytes of their nodes */
    _Atomic(State *) start;
    pthread_mutex_t lock;
};

/* ---- From patterns to nodes ---- */

/* Its last node is free, and leads nowhere yet. */
typedef struct Fragment {
    NodeId first, last;
} Fragment;

static Fragment compile_alternatives(Automaton *automaton, const char **pattern);

static NodeId add_node(Automaton *automaton, const ByteSet *bytes, NodeId next, NodeId other)
{
    vec_push(NULL, &automaton->nodes, (Node){bytes, next, other, NO_RULE});
    return automaton->nodes.count - 1;
}

static Fragment join(Automaton *automaton, Fragment head, Fragment tail)
{
    automaton->nodes.items[head.last].next = tail.first;
    return (Fragment){head.first, tail.last};
}

static Fragment empty_fragment(Automaton *automaton)
{
    NodeId node = add_node(automaton, NULL, 0, 0);
    return (Fragment){node, node};
}

static Fragment optional(Automaton *automaton, Fragment fragment)
{
    fragment = join(automaton, fragment, empty_fragment(automaton));
    return (Fragment){add_node(automaton, NULL, fragment.first, fragment.last), fragment.last};
}

static char take_character(const char **pattern)
{
    char c = *(*pattern)++;
    if (c != '\\')
        return c;
    c = *(*pattern)++;
    return c == '0' ? '\0' : c;
}

static const ByteSet *compile_class(Automaton *automaton, const char **pattern)
{
    ByteSet *set = arena_new(&automaton->arena, ByteSet);
    for (++*pattern; **pattern != ']';) {
        char first = take_character(pattern);
        char last = first;
        if (**pattern == '-' && (*pattern)[1] != ']') {
            ++*pattern;
            last = take_character(pattern);
        }
        for (int c = (unsigned char)first; c <= (unsigned char)last; c++)
            byte_set_add(set, (char)c);
    }
    ++*pattern;
    return set;
}

static const ByteSet *compile_character(Automaton *automaton, char c)
{
    const ByteSet **known = &automaton->sets_of_one[(unsigned char)c];
    if (!*known) {
        ByteSet set = byte_set_of((Span){(char[]){c, ascii_upper(c)}, 2});
        *known = arena_copy(&automaton->arena, &set, sizeof set);
    }
    return *known;
}

static Fragment compile_reference(Automaton *automaton, const char **pattern)
{
    Span name = span_between(*pattern + 1, strchr(*pattern, '>'));
    *pattern = span_end(name) + 1;
    for (const PatternDefinition *definition = automaton->definitions; definition->name; definition++)
        if (span_equal(span_of(definition->name), name))
            return compile_alternatives(automaton, &(const char *){definition->pattern});
    panic("no pattern is named %.*s", SPAN_ARGS(name));
}

static Fragment compile_atom(Automaton *automaton, const char **pattern)
{
    if (**pattern == '<')
        return compile_reference(automaton, pattern);
    if (**pattern == '(') {
        ++*pattern;
        Fragment group = compile_alternatives(automaton, pattern);
        ++*pattern;
        return group;
    }
    const ByteSet *bytes = **pattern == '[' ? compile_class(automaton, pattern)
                                            : compile_character(automaton, take_character(pattern));
    NodeId last = add_node(automaton, NULL, 0, 0);
    return (Fragment){add_node(automaton, bytes, last, 0), last};
}

static Fragment compile_counted(Automaton *automaton, const char *atom, const char **pattern)
{
    char *end;
    long least = strtol(*pattern + 1, &end, 10);
    long most = *end == ',' ? strtol(end + 1, &end, 10) : least;
    *pattern = end + 1;
    Fragment rest = empty_fragment(automaton);
    for (long i = most; i > 0; i--) {
        rest = join(automaton, compile_atom(automaton, &(const char *){atom}), rest);
        rest = i > least ? optional(automaton, rest) : rest;
    }
    return rest;
}

static Fragment compile_repetition(Automaton *automaton, const char **pattern)
{
    const char *atom = *pattern;
    Fragment fragment = compile_atom(automaton, pattern);
    char quantifier = **pattern;
    if (quantifier == '{')
        return compile_counted(automaton, atom, pattern);
    if (quantifier != '?' && quantifier != '*' && quantifier != '+')
        return fragment;
    ++*pattern;
    if (quantifier != '?') {
        NodeId loop = add_node(automaton, NULL, 0, fragment.first);
        fragment = join(automaton, fragment, (Fragment){loop, loop});
    }
    return quantifier == '+' ? fragment : optional(automaton, fragment);
}

static Fragment compile_alternatives(Automaton *automaton, const char **pattern)
{
    Fragment sequence = compile_repetition(automaton, pattern);
    while (**pattern && **pattern != '|' && **pattern != ')')
        sequence = join(automaton, sequence, compile_repetition(automaton, pattern));
    if (**pattern != '|')
        return sequence;
    ++*pattern;
    Fragment rest = compile_alternatives(automaton, pattern);
    Fragment exit = empty_fragment(automaton);
    join(automaton, sequence, exit);
    join(automaton, rest, exit);
    return (Fragment){add_node(automaton, NULL, sequence.first, rest.first), exit.last};
}

Automaton *automaton_new(const PatternDefinition *definitions)
{
    Automaton *automaton = checked_calloc(1, sizeof(Automaton));
    automaton->definitions = definitions;
    pthread_mutex_init(&automaton->lock, NULL);
    add_node(automaton, NULL, 0, 0);
    return automaton;
}

void automaton_add_rule(Automaton *automaton, const char *pattern)
{
    Fragment rule = compile_alternatives(automaton, &pattern);
    automaton->nodes.items[rule.last].accepted_rule = (int)automaton->rule_starts.count;
    vec_push(NULL, &automaton->rule_starts, rule.first);
}

/* ---- From nodes to states ---- */

static void reach(const Automaton *automaton, BitSet reached, NodeId id)
{
    while (id && !bitset_has(reached, id)) {
        const Node *node = &automaton->nodes.items[id];
        bitset_add(reached, id);
        if (node->bytes)
            return;
        reach(automaton, reached, node->other);
        id = node->next;
    }
}

static State *state_of(Automaton *automaton, Arena *scratch, BitSet reached)
{
    State candidate = {.accepted_rule = NO_RULE};
    vec_reserve(scratch, &candidate.nodes, 1);
    bitset_each(id, reached) {
        const Node *node = &automaton->nodes.items[id];
        if (node->bytes || node->accepted_rule != NO_RULE)
            vec_push(scratch, &candidate.nodes, (NodeId)id);
        if (candidate.accepted_rule == NO_RULE)
            candidate.accepted_rule = node->accepted_rule;
    }
    Span key = {(const char *)candidate.nodes.items, candidate.nodes.count * sizeof(NodeId)};
    State *state = map_get_text(&automaton->states, key);
    if (!state) {
        key = arena_copy_span(&automaton->arena, key);
        candidate.nodes.items = (NodeId *)key.data;
        state = arena_copy(&automaton->arena, &candidate, sizeof candidate);
        map_set_text(&automaton->states, key, state);
    }
    return state;
}

/* The state after `byte`; or, from NULL, the first state. */
static COLD State *explore(Automaton *automaton, State *from, char byte)
{
    Arena scratch = {0};
    BitSet reached = bitset_new(&scratch, automaton->nodes.count);
    if (from) {
        vec_each(id, &from->nodes) {
            const Node *node = &automaton->nodes.items[*id];
            if (node->bytes && byte_set_has(node->bytes, byte))
                reach(automaton, reached, node->next);
        }
    } else {
        vec_each(id, &automaton->rule_starts)
            reach(automaton, reached, *id);
    }
    pthread_mutex_lock(&automaton->lock);
    State *state = state_of(automaton, &scratch, reached);
    pthread_mutex_unlock(&automaton->lock);
    atomic_store(from ? &from->successors[(unsigned char)byte] : &automaton->start, state);
    arena_free(&scratch);
    return state;
}

LongestMatch automaton_match(Automaton *automaton, Span text)
{
    LongestMatch match = {NO_RULE, 0};
    State *state = atomic_load_explicit(&automaton->start, memory_order_acquire);
    if (!state)
        state = explore(automaton, NULL, '\0');
    for (size_t i = 0; i <= text.length && state->nodes.count; i++) {
        char byte = i < text.length ? text.data[i] : '\0';
        State *next = atomic_load_explicit(&state->successors[(unsigned char)byte], memory_order_acquire);
        state = next ? next : explore(automaton, state, byte);
        if (state->accepted_rule != NO_RULE)
            match = (LongestMatch){state->accepted_rule, i + 1};
    }
    return match;
}
