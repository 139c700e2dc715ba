#include "host/options/options.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char default_folder[] = "/usr/local/lib"; /* PHP_CONFIG_FILE_PATH */
static const char syntax_error[] = "syntax error";

static const char *read_settings(KilnEngine *engine, const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return strerror(errno);
    char *text = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&text, &capacity, '\0', file);
    const char *error = NULL;
    if (ferror(file))
        error = strerror(errno);
    else if (length > 0 && !text[length - 1] && fgetc(file) != EOF)
        error = "has NUL bytes, as UTF-16 text has; save it as UTF-8";
    else
        error = kiln_engine_configure(engine, length > 0 ? text : "");
    fclose(file);
    free(text);
    return error;
}

const char *configure_from_file(KilnEngine *engine, const char *path)
{
    const char *error = read_settings(engine, path);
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
    is_plain &= strcasecmp(name, "extension") != 0 && strcasecmp(name, "zend_extension") != 0;
    const char *error =
        is_plain ? kiln_engine_set(engine, name, value) : kiln_engine_configure(engine, definition);
    free(name);
    return error;
}

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

/* Prints a syntax error, and gives any other with the file's name. */
static const char *read_leniently(KilnEngine *engine, const char *path)
{
    static char message[2 * PATH_MAX];
    const char *error = read_settings(engine, path);
    if (!error)
        return NULL;
    const char *place = strstr(error, " in Unknown on line ");
    if (place && strncmp(error, syntax_error, strlen(syntax_error)) == 0) {
        fprintf(stderr, "PHP:  %.*s in %s%s\n", (int)(place - error), error, path,
                place + strlen(" in Unknown"));
        return NULL;
    }
    snprintf(message, sizeof(message), "%s: %s", path, error);
    return message;
}

/* `folders` has colons between them. */
static bool find_in_folders(char found[PATH_MAX], const char *folders, const char *name)
{
    for (size_t length; *folders; folders += length + (folders[length] == ':')) {
        length = strcspn(folders, ":");
        if (length && snprintf(found, PATH_MAX, "%.*s/%s", (int)length, folders, name) < PATH_MAX &&
            is_file(found))
            return true;
    }
    return false;
}

static bool find_main_file(char found[PATH_MAX], IniSearch search)
{
    const char *named = search.given ? search.given : getenv("PHPRC");
    if (named && is_file(named))
        return snprintf(found, PATH_MAX, "%s", named) < PATH_MAX;
    char folders[3 * PATH_MAX], own_name[64];
    const char *slash = strrchr(search.binary, '/');
    snprintf(folders, sizeof(folders), "%s:%.*s:%s", named ? named : "",
             slash ? (int)(slash - search.binary) : 0, search.binary, default_folder);
    snprintf(own_name, sizeof(own_name), "php-%s.ini", search.sapi_name);
    const char *list = search.given ? search.given : folders;
    return find_in_folders(found, list, own_name) || find_in_folders(found, list, "php.ini");
}

static int has_ini_suffix(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    return dot && strcmp(dot, ".ini") == 0;
}

static const char *scan_folder(KilnEngine *engine, const char *folder, FILE *names)
{
    struct dirent **entries = NULL;
    const char *error = NULL;
    int count = scandir(folder, &entries, has_ini_suffix, alphasort);
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        const char *separator = folder[strlen(folder) - 1] == '/' ? "" : "/";
        if (!error &&
            snprintf(path, sizeof(path), "%s%s%s", folder, separator, entries[i]->d_name) < PATH_MAX &&
            is_file(path)) {
            fprintf(names, "%s%s", ftell(names) ? ",\n" : "", path);
            error = read_leniently(engine, path);
        }
        free(entries[i]);
    }
    free(entries);
    return error;
}

static const char *scan_folders(KilnEngine *engine, const char *folders)
{
    char *list;
    size_t list_length;
    FILE *names = open_memstream(&list, &list_length);
    if (!names)
        return strerror(errno);
    const char *error = kiln_engine_set(engine, "cfg_scan_dir", folders);
    for (size_t length; *folders && !error; folders += length + (folders[length] == ':')) {
        char *folder = strndup(folders, length = strcspn(folders, ":"));
        error = scan_folder(engine, folder, names);
        free(folder);
    }
    fclose(names);
    if (list_length && !error)
        kiln_engine_set(engine, "cfg_scanned_files", list);
    free(list);
    return error;
}

const char *configure_as_php(KilnEngine *engine, IniSearch search)
{
    char found[PATH_MAX], resolved[PATH_MAX];
    if ((search.given || !search.ignores_others) && find_main_file(found, search)) {
        const char *path = realpath(found, resolved) ? resolved : found;
        const char *error = read_leniently(engine, path);
        if (error)
            return error;
        kiln_engine_set(engine, "cfg_file_path", path);
    }
    const char *folders = search.ignores_others ? NULL : getenv("PHP_INI_SCAN_DIR");
    return folders && *folders ? scan_folders(engine, folders) : NULL;
}
