#include "host/server/fastcgi/gateway.h"

#include "host/server/responder.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

Gateway gateway_for(KilnEngine *engine)
{
    const char *extensions = kiln_engine_get(engine, "security.limit_extensions");
    const char *splits_path = kiln_engine_get(engine, "cgi.fix_pathinfo");
    return (Gateway){engine, extensions ? extensions : ".php", !splits_path || strtol(splits_path, NULL, 10)};
}

static bool has_extension(const char *path, const char *list)
{
    for (Span extension; *(list += strspn(list, " \t")); list += extension.length) {
        extension = (Span){list, strcspn(list, " \t")};
        if (span_ends_with(span_of(path), extension))
            return true;
    }
    return false;
}

/* Apache's mod_proxy_fcgi gives proxy:fcgi://HOST/PATH. NULL unless the path is absolute. */
static const char *written_path(const Exchange *exchange)
{
    const char *path = exchange_parameter(exchange, "SCRIPT_FILENAME");
    const char *host = path && strncmp(path, "proxy:", strlen("proxy:")) == 0 ? strstr(path, "://") : NULL;
    if (host)
        path = strchr(host + strlen("://"), '/');
    return path && path[0] == '/' ? path : NULL;
}

static void move_to_path_info(Exchange *exchange, Span rest)
{
    const char *name = exchange_parameter(exchange, "SCRIPT_NAME");
    if (name && span_ends_with(span_of(name), rest))
        exchange_add_parameter(exchange, "SCRIPT_NAME", (Span){name, strlen(name) - rest.length});
    exchange_add_parameter(exchange, "PATH_INFO", rest);
}

/* For a path that goes on after a file, as in /index.php/a/b: that file, or NULL. */
static const char *split_path(Exchange *exchange, const char *path, struct stat *status)
{
    char *file = (char *)arena_copy_span(&exchange->arena, span_of(path)).data;
    for (char *slash = file; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (stat(file, status) != 0)
            return NULL;
        if (!S_ISDIR(status->st_mode)) {
            move_to_path_info(exchange, span_of(path + (slash - file)));
            return file;
        }
    }
    return NULL;
}

/* NULL if there is no such file. */
static const char *find_script(const Gateway *gateway, Exchange *exchange, struct stat *status)
{
    const char *path = written_path(exchange);
    if (path && stat(path, status) != 0)
        path = errno == ENOTDIR && gateway->splits_path ? split_path(exchange, path, status) : NULL;
    if (path && path != exchange_parameter(exchange, "SCRIPT_FILENAME"))
        exchange_add_parameter(exchange, "SCRIPT_FILENAME", span_of(path));
    return path && S_ISREG(status->st_mode) ? path : NULL;
}

static bool is_readable(const char *path, mode_t mode)
{
    const mode_t by_all = S_IRUSR | S_IRGRP | S_IROTH;
    return (mode & by_all) == by_all || access(path, R_OK) == 0;
}

static void refuse(Exchange *exchange, Status status, const char *reason)
{
    report_to_client_log(exchange, reason);
    respond_with_status(exchange, status, NULL);
}

void answer_gateway(const void *data, Exchange *exchange)
{
    const Gateway *gateway = data;
    struct stat status;
    const char *path = find_script(gateway, exchange, &status);
    if (!path)
        refuse(exchange, STATUS_NOT_FOUND, "Primary script unknown\n");
    else if (!has_extension(path, gateway->extensions))
        refuse(exchange, STATUS_FORBIDDEN,
               "Access to the script has been denied (see security.limit_extensions)\n");
    else if (!is_readable(path, status.st_mode))
        refuse(exchange, STATUS_FORBIDDEN, "Unable to open primary script: Permission denied\n");
    else
        respond_with_script(gateway->engine, exchange, path);
}
