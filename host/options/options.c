#include "host/options/options.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *configure_from_file(KilnEngine *engine, const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return strerror(errno);
    char *text = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&text, &capacity, '\0', file);
    const char *error =
        ferror(file) ? strerror(errno) : kiln_engine_configure(engine, length > 0 ? text : "");
    fclose(file);
    free(text);
    return error ? error : kiln_engine_set(engine, "cfg_file_path", path);
}

/* As in php, a value that starts like a word is an ini expression, and any other is taken as it stands. */
const char *define_setting(KilnEngine *engine, const char *definition)
{
    size_t name_length = strcspn(definition, "=");
    const char *value = definition[name_length] ? definition + name_length + 1 : "1";
    char *name = strndup(definition, name_length);
    bool is_expression = isalnum((unsigned char)value[0]) || value[0] == '"' || value[0] == '\'';
    bool is_plain =
        !is_expression || !value[strspn(value, "0123456789")] || strncmp(name, "kiln.", strlen("kiln.")) == 0;
    const char *error =
        is_plain ? kiln_engine_set(engine, name, value) : kiln_engine_configure(engine, definition);
    free(name);
    return error;
}
