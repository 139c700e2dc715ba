#include "host/server/development.h"

#include "host/server/http/http.h"
#include "host/server/http/site.h"
#include "host/server/server.h"

#include <errno.h>
#include <stdio.h>

enum { MAX_WORKERS = 256 };

static const char *current_time(char stamp[static 32])
{
    time_t now = time(NULL);
    return ctime_r(&now, stamp);
}

static void announce(const char *address, int listener)
{
    char stamp[32];
    const char *colon = strrchr(address, ':');
    Span host = colon && colon > address ? (Span){address, (size_t)(colon - address)} : SPAN("127.0.0.1");
    fprintf(stderr, "[%.24s] PHP %s Development Server (http://%.*s:%s) started\n", current_time(stamp),
            kiln_php_version(), SPAN_ARGS(host), socket_near_end(listener).port);
}

static void serve(const Site *site, int listener)
{
    ServerOptions options = server_default_options();
    const char *workers = getenv("PHP_CLI_SERVER_WORKERS");
    long wanted = workers ? strtol(workers, NULL, 10) : 0;
    if (wanted > 0)
        options.workers = (unsigned)MIN(wanted, MAX_WORKERS);
    options.services[options.service_count++] = (Service){listener, &http_protocol, answer_site, site};
    sigset_t no_signals;
    sigemptyset(&no_signals);
    server_run(&options, &no_signals);
}

int serve_for_development(KilnEngine *engine, const DevelopmentOptions *options)
{
    const char *directory = options->document_root ? options->document_root : ".", *error = NULL;
    char *root = site_root_path(directory);
    if (!root) {
        fprintf(stderr, errno == ENOTDIR ? "%s is not a directory.\n" : "Directory %s does not exist.\n",
                directory);
        return EXIT_FAILURE;
    }
    int listener = listener_open(options->address, &error);
    if (listener >= 0) {
        char software[64];
        snprintf(software, sizeof(software), "PHP/%s (Development Server)", kiln_php_version());
        announce(options->address, listener);
        serve(
            &(Site){
                engine, {root, .is_for_development = true}, options->router, software, !options->is_quiet},
            listener);
    } else {
        char stamp[32];
        fprintf(stderr, "[%.24s] Failed to listen on %s (reason: %s)\n", current_time(stamp),
                options->address, error);
    }
    free(root);
    return EXIT_FAILURE;
}
