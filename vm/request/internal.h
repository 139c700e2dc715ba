/* What the files of this folder share, and nobody else sees. */
#pragma once

#include "base/vec.h"
#include "vm/request/diagnostics.h"
#include "vm/request/lifecycle.h"
#include "vm/request/shield.h"

#include <time.h>

enum { OUTPUT_PENDING_SIZE = 16 * 1024 };

typedef struct OutputState {
    /* A write goes straight into `pending` while it fits below this; zero when it must go another way. */
    size_t quick_limit;
    size_t pending_length;
    struct OutputBuffer *top, *running;
    SourceLocation start;
    bool has_started, is_closed, is_immediate, is_discarded;
} OutputState;

typedef struct TouchedCell {
    uint32_t offset, size;
} TouchedCell;

/* A Request with its private parts and the memory that serves one request after another. */
typedef struct Worker {
    Request shown;
    const RequestHost *host;
    const RequestScript *script;
    Shield *shield; /* the innermost */
    struct timespec start_time;
    void (*before_closing)(void);
    int exit_status;
    bool is_dying;     /* a fatal error is being reported */
    bool is_abandoned; /* one is on its way to the end of the phase */
    OutputState output;

    /* From here on, nothing is cleared between requests. */
    VEC(TouchedCell) touched;
    VEC(RequestState *) states_to_finish;
    char *stack_memory;
    struct Worker *next_idle;
    char pending_output[OUTPUT_PENDING_SIZE];
} Worker;

static inline Worker *current_worker(void)
{
    return (Worker *)request;
}

/* Makes a clean Request current on this thread; and finishes its states, then cleans it. */
void segment_enter(void);
void segment_finish_states(void);
void segment_leave(void);
void segment_thread_exit(void);

/* Calls `body` on the request's own stack. */
void stack_run(void (*body)(void *data), void *data);
void stack_give_back(Worker *worker);

void settings_start(void);
void ini_apply_configuration(void);
void time_limit_stop(void);
void time_limit_thread_exit(void);
void time_limit_serve_interrupt(void);
/* The script, loaded; NULL after its failure is reported or thrown. */
const Unit *loader_load_script(const RequestScript *script);
/* What must come before auto_prepend_file: counts the script as included, and enters its directory. */
void loader_announce_script(const RequestScript *script);
/* False if no handler took it. */
bool error_handler_call(ErrorLevel level, SourceLocation where, String *message);
/* What becomes of a diagnostic that no handler took: it is recorded, logged and shown. */
void error_report(ErrorLevel level, SourceLocation where, String *message, Array *trace);
/* Calls the exception handler, if there is one, with the exception (taken). False, and not taken, if not. */
bool exception_handler_call(Object *exception);
/* Chooses whether writes may take the quick way. */
void output_update_route(void);
/* Past all output buffers. */
void output_emit(Span bytes);
void output_buffers_write(Span bytes);
void output_buffers_drop_all(void);
/* Makes sure that the report will be seen, and will not run an output handler that is running. */
void output_prepare_for_fatal(bool is_out_of_memory);
