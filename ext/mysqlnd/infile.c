/* LOAD DATA LOCAL. It is the server that names the file, so each name is checked here. */
#include "ext/mysqlnd/mysqlnd.h"
#include "vm/request/environment.h"
#include "vm/request/shield.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { LOCAL_INFILE_REJECTED = 2068, FILE_NOT_FOUND = 7890 };

typedef struct Infile {
    int descriptor;
    MysqlError error;
} Infile;

static bool lies_within(const char *name, const String *directory)
{
    String *root = real_path(directory->data), *path = real_path(name);
    bool is_within = root && path && strncmp(path->data, root->data, root->length) == 0 &&
                     (root->length == 1 || path->data[root->length] == '/');
    string_release_nullable(root);
    string_release_nullable(path);
    return is_within;
}

static bool is_allowed(const MysqlOptions *options, const char *name, MysqlError *error)
{
    const String *directory = options->texts[MYSQL_TEXT_INFILE_DIRECTORY];
    if (!options->allows_infile && !directory)
        return mysqlnd_fail(error, LOCAL_INFILE_REJECTED,
                            "LOAD DATA LOCAL INFILE is forbidden, check related settings like "
                            "mysqli.allow_local_infile|mysqli.local_infile_directory or "
                            "PDO::MYSQL_ATTR_LOCAL_INFILE|PDO::MYSQL_ATTR_LOCAL_INFILE_DIRECTORY");
    if (!options->allows_infile && !lies_within(name, directory))
        return mysqlnd_fail(error, LOCAL_INFILE_REJECTED,
                            "LOAD DATA LOCAL INFILE DIRECTORY restriction in effect. Unable to open file");
    return path_is_permitted_quietly(name) ||
           mysqlnd_fail(error, CR_UNKNOWN_ERROR, "open_basedir restriction in effect. Unable to open file");
}

static int open_infile(void **state, const char *name, void *link)
{
    Infile *file = *state = checked_calloc(1, sizeof *file);
    PathBuffer buffer;
    file->descriptor = -1;
    volatile bool may_open = false;
    SHIELDED(may_open = is_allowed(&((MysqlLink *)link)->options, name, &file->error));
    if (!may_open)
        return 1;
    file->descriptor = open(system_path(&buffer, name), O_RDONLY | O_CLOEXEC);
    return file->descriptor < 0 &&
           !mysqlnd_fail(&file->error, FILE_NOT_FOUND, "Can't find file '%.64s'.", name);
}

static int read_infile(void *state, char *bytes, unsigned capacity)
{
    Infile *file = state;
    ssize_t count = TEMP_FAILURE_RETRY(read(file->descriptor, bytes, capacity));
    if (count < 0)
        mysqlnd_fail(&file->error, CR_UNKNOWN_ERROR, "Error reading file");
    return (int)count;
}

static void close_infile(void *state)
{
    Infile *file = state;
    if (file && file->descriptor >= 0)
        close(file->descriptor);
    free(file);
}

static int describe_failure(void *state, char *message, unsigned capacity)
{
    const Infile *file = state;
    (void)snprintf(message, capacity, "%s", file->error.message);
    return (int)file->error.code;
}

void mysqlnd_serve_infile(MysqlLink *link)
{
    mariadb.mysql_set_local_infile_handler(link->handle, open_infile, read_infile, close_infile,
                                           describe_failure, link);
}
