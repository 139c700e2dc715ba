/*
 * The title that ps shows is the memory in which the process got its arguments, and may run on into that of
 * its environment. Only the command line has these functions, and it keeps a copy of the arguments.
 */
#include "ext/standard/info/info.stub.h"
#include "vm/request/diagnostics.h"
#include "vm/value/string.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Fields of /proc/self/stat, counted from 1. */
enum { FIELD_AFTER_NAME = 3, FIELD_ARGUMENTS_START = 48, FIELD_ENVIRONMENT_END = 51 };

typedef struct Title {
    char *room;
    size_t size;
} Title;

static RequestState title_state = {.size = sizeof(Title)};

static uintptr_t status_field(const char *status, int number)
{
    const char *next = strrchr(status, ')');
    for (int i = FIELD_AFTER_NAME; next && i <= number; i++)
        next = strchr(next + 1, ' ');
    return next ? strtoull(next, NULL, 10) : 0;
}

static bool make_room(Title *title)
{
    char status[2048] = "";
    FILE *file = fopen("/proc/self/stat", "re");
    if (!file)
        return false;
    status[fread(status, 1, sizeof(status) - 1, file)] = '\0';
    fclose(file);
    uintptr_t start = status_field(status, FIELD_ARGUMENTS_START),
              end = status_field(status, FIELD_ENVIRONMENT_END);
    if (!start || end <= start)
        return false;
    for (char **entry = environ; *entry; entry++)
        *entry = strdup(*entry);
    program_invocation_short_name = program_invocation_name = strdup(program_invocation_short_name);
    *title = (Title){(char *)start, end - start}; // NOLINT(performance-no-int-to-ptr)
    return true;
}

Value php_cli_set_process_title(String *text)
{
    Title *title = request_state(&title_state);
    if (!title->room && !make_room(title)) {
        builtin_warning("cli_set_process_title had an error: Not available on this OS");
        return value_bool(false);
    }
    if (text->length >= title->size) {
        builtin_warning("cli_set_process_title had an error: Too long");
        return value_bool(false);
    }
    memset(title->room, 0, title->size);
    memcpy(title->room, text->data, text->length);
    return value_bool(true);
}

Value php_cli_get_process_title(void)
{
    const Title *title = request_state(&title_state);
    return value_from_chars(title->room ? title->room : "");
}
