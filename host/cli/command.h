/* What the command line asks for. */
#pragma once

#include "host/kiln.h"

typedef enum Action {
    ACTION_RUN_FILE, /* or standard input */
    ACTION_RUN_CODE,
    ACTION_FILTER_LINES,
    ACTION_CHECK_SYNTAX,
    ACTION_STRIP,
    ACTION_HIGHLIGHT,
    ACTION_SHELL,
    ACTION_SERVE,
    ACTION_REPORT,
} Action;

typedef struct Command {
    Action action;
    const char *file;
    const char *code; /* -r, -R, or that of a report */
    const char *begin_code, *end_code;
    const char *subject; /* of a report */
    const char *address, *document_root;
    const char *ini_path;
    bool ignores_ini, hides_arguments, is_quiet;
    const char **definitions; /* up to a NULL; in malloc memory */
    const char **arguments;   /* the script's, with room for its name before them */
    size_t argument_count;
    bool is_within_line; /* the shell's output has not ended its line */
} Command;

/* Exits after -h, -v or a mistake. */
Command command_read(int argc, char **argv);

/* A request's `conduct` and `write_output` for -a. Their data is the Command. */
void shell_conduct(void *data);
KilnWriter shell_write;

KilnRequest request_for_code(const char *name, const char *code);
