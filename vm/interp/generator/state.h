/* A generator's state, and what the rest of vm/interp does with it. */
#pragma once

#include "vm/array/array.h"
#include "vm/interp/generator.h"
#include "vm/object/iterator.h"

typedef struct Generator {
    Frame *frame; /* on the heap, after a pointer back here; NULL once it has finished */
    Value value;  /* what it yielded last, perhaps a REF; UNDEF before that */
    Value key;
    Value sent; /* for the next RESUME */
    int64_t last_integer_key;
    const EntryPoint *resumption; /* while it rests at a plain yield, where it goes on; otherwise NULL */
    bool is_running;
    bool is_at_first_yield;
    bool is_delegate; /* a `yield from` has named it */
    bool is_joining;  /* it has delegated to a generator, and not been resumed itself since */
    bool is_closing;  /* it is being destroyed, and only its finally blocks run */
    ArrayPosition delegate_position;
    Value delegate; /* of a `yield from`: an array, an Iterator's object or a generator; otherwise UNDEF */
    /* The generators that it delegates through, innermost last, when it was last resumed; or NULL. */
    Array *chain;
    struct Generator *driver; /* while it runs: the generator that was asked to go on */
    Value result;             /* UNDEF until it returns */
    Func *func;
    Object *context, *closure; /* what the frame borrows; either may be NULL */
} Generator;

static inline Generator *generator_of(Object *object)
{
    return NATIVE_STATE(Generator, object);
}

static inline Generator *generator_of_frame(const Frame *frame)
{
    return ((Generator *const *)frame)[-1];
}

/* resume.c */

/* iterator_step, for an iterator with generator_iterator_ops. */
bool generator_iterator_step(Iterator *iterator, Value *value, Value *key);

/*
 * The rest of such a step, for compiled code that has resumed the iterator's generator itself, without
 * linking its frame, and got anything but a plain yield.
 */
bool generator_finish_step(Iterator *iterator, Value *value, Value *key, FrameStatus status);
/* Runs it to its next yield, or throws the pending exception into it. */
void generator_advance(Generator *generator);
/* The generator whose value and key are this one's. May throw, and run it, if one between was aborted. */
Generator *generator_current(Generator *generator);
/* Whether it is running, or one that it delegates to is running for it. */
bool generator_is_busy(Generator *generator);
/* The finally blocks around the place where it is suspended. */
bool generator_has_finally_blocks(const Generator *generator);
void generator_run_finally_blocks(Generator *generator);
/* Once one of those has run, an exception that waits for an outer one takes the unwinder's place. */
void generator_note_finally_ran(const Object *unwinder);
bool generator_unwinder_is_spent(const Object *unwinder);
/* Lets go of what its `yield from` goes over. */
void generator_stop_delegating(Generator *generator);
/* Frees the frame, if there still is one. */
void generator_close(Generator *generator);
/* If the view is of a running generator, shows the suspended ones that delegate to it, inner first. */
bool generator_visit_delegators(const FrameView *view, FrameVisitor *visit, void *data);

/* generator.c */

extern const IteratorOps generator_iterator_ops;
