#include "host/server/http/site.h"

#include "base/chars.h"
#include "base/trim.h"
#include "host/server/http/http.h"
#include "host/server/http/static_file.h"
#include "host/server/responder.h"
#include "host/server/server.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Links are left as they are, since a deploy may switch them. */
char *site_root_path(const char *directory)
{
    struct stat status;
    if (stat(directory, &status) != 0)
        return NULL;
    errno = ENOTDIR;
    char *base = !S_ISDIR(status.st_mode) ? NULL : directory[0] == '/' ? strdup("") : getcwd(NULL, 0);
    if (!base)
        return NULL;
    Text path = {0};
    text_append(&path, span_trim_end(span_of(base), SPAN("/")));
    free(base);
    for (Span name; *(directory += strspn(directory, "/")); directory += name.length) {
        name = (Span){directory, strcspn(directory, "/")};
        if (!span_equal(name, SPAN(".")))
            text_printf(&path, "/%.*s", SPAN_ARGS(name));
    }
    char *kept = strdup(text_chars(&path));
    text_free(&path);
    return kept;
}

static void add(Exchange *exchange, const char *name, const char *lasting_value)
{
    vec_push(&exchange->arena, &exchange->parameters, (KilnParameter){name, lasting_value});
}

/* Copies, since a script can outlive its connection. */
static void add_endpoint(Exchange *exchange, const char *host_name, const char *port_name,
                         const Endpoint *end)
{
    exchange_add_parameter(exchange, host_name, span_of(end->host));
    exchange_add_parameter(exchange, port_name, span_of(end->port));
}

static Span server_name(const Site *site, Exchange *exchange)
{
    const char *host = site->root.is_for_development ? NULL : exchange_parameter(exchange, "HTTP_HOST");
    if (!host || !*host)
        return span_of(server_near_end(exchange)->host);
    const char *bracket = strchr(host, ']');
    return (Span){host, bracket ? (size_t)(bracket + 1 - host) : strcspn(host, ":")};
}

static void add_script_parameters(const Site *site, Exchange *exchange, const Target *target)
{
    add(exchange, "DOCUMENT_ROOT", *site->root.path ? site->root.path : "/");
    add(exchange, "SERVER_SOFTWARE", site->software);
    exchange_add_parameter(exchange, "SERVER_NAME", server_name(site, exchange));
    add_endpoint(exchange, "SERVER_ADDR", "SERVER_PORT", server_near_end(exchange));
    add_endpoint(exchange, "REMOTE_ADDR", "REMOTE_PORT", server_far_end(exchange));
    add(exchange, "GATEWAY_INTERFACE", "CGI/1.1");
    add(exchange, "REQUEST_SCHEME", "http");
    add(exchange, "SCRIPT_NAME", target->file ? target->file + strlen(site->root.path) : target->path);
    add(exchange, "SCRIPT_FILENAME", target->file ? target->file : site->router);
    if (target->path_info && *target->path_info)
        add(exchange, "PATH_INFO", target->path_info);
}

/* The path is encoded anew, so that one such as //host/.. cannot send the client elsewhere. */
static void redirect_to_directory(Exchange *exchange, const char *path)
{
    Text header = {0};
    text_append(&header, SPAN("Location: "));
    for (; *path; path++) {
        bool is_plain = char_is_alnum(*path) || strchr("/-._~", *path);
        text_printf(&header, is_plain ? "%c" : "%%%02X", (unsigned char)*path);
    }
    const char *query = exchange_parameter(exchange, "QUERY_STRING");
    text_printf(&header, "/%s%s", *query ? "?" : "", query);
    respond_with_status(exchange, STATUS_MOVED, header.data);
    text_free(&header);
}

static void respond_without_script(Exchange *exchange, const Target *target)
{
    switch (target->kind) {
    case TARGET_FILE: respond_with_file(exchange, target->file); break;
    case TARGET_DIRECTORY: redirect_to_directory(exchange, target->path); break;
    case TARGET_MALFORMED: respond_with_status(exchange, STATUS_BAD_REQUEST, NULL); break;
    default: respond_with_status(exchange, STATUS_NOT_FOUND, NULL); break;
    }
}

typedef struct Routing {
    const char *router;
    const Target *target;
    KilnWeb web;
} Routing;

/* A script that the router passes on to runs in the same request, and sees what the router has defined. */
static void route(void *data)
{
    Exchange *exchange = data;
    const Routing *routing = exchange->context;
    if (kiln_continue(&(KilnRequest){.path = routing->router}) != KILN_RETURNED_FALSE)
        return;
    if (routing->target->kind == TARGET_SCRIPT)
        kiln_continue(&(KilnRequest){.path = routing->target->file, .web = &routing->web});
    else if (!exchange->status) /* the router has printed nothing */
        respond_without_script(exchange, routing->target);
}

static void respond_through_router(const Site *site, Exchange *exchange, const Target *target)
{
    Routing routing = {site->router, target};
    KilnRequest job = script_request(exchange, &routing.web);
    job.path = site->router;
    job.conduct = route;
    exchange->context = &routing;
    kiln_run(site->engine, &job);
    exchange->context = NULL;
    server_end_response(exchange);
}

static void log_request(const Exchange *exchange, const Endpoint *client)
{
    char stamp[32] = "";
    time_t now = time(NULL);
    ctime_r(&now, stamp);
    fprintf(stderr, "[%.24s] %s:%s [%d]: %s %s\n", stamp, client->host, client->port, exchange->status,
            exchange_parameter(exchange, "REQUEST_METHOD"), exchange_parameter(exchange, "REQUEST_URI"));
}

void answer_site(const void *data, Exchange *exchange)
{
    const Site *site = data;
    Endpoint client = site->logs_requests ? *server_far_end(exchange) : (Endpoint){0};
    Target target = locate(&site->root, http_path(exchange), &exchange->arena);
    bool is_routed = site->router && target.kind != TARGET_MALFORMED;
    if (is_routed || target.kind == TARGET_SCRIPT)
        add_script_parameters(site, exchange, &target);
    if (is_routed)
        respond_through_router(site, exchange, &target);
    else if (target.kind == TARGET_SCRIPT)
        respond_with_script(site->engine, exchange, target.file);
    else
        respond_without_script(exchange, &target);
    if (site->logs_requests)
        log_request(exchange, &client);
}
