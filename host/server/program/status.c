/* One table of figures gives both the JSON and Prometheus's text format. */
#include "host/server/program/status.h"

#include "host/server/http/http.h"
#include "host/server/responder.h"
#include "host/server/server.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

typedef enum FigureKind { GAUGE, COUNTER, FLAG } FigureKind;

typedef struct Figure {
    const char *name;
    FigureKind kind;
    uint64_t value;
    const char *help;
} Figure;

typedef struct Report {
    const char *health;
    KilnPhase phase;
    const uint64_t *responses;
    size_t response_kinds;
    const Figure *figures;
    size_t figure_count;
} Report;

static const char *const phase_names[] = {[KILN_INTERPRETING] = "interpreting",
                                          [KILN_WARMING_UP] = "warming_up",
                                          [KILN_RETRANSLATING] = "retranslating",
                                          [KILN_OPTIMIZED] = "optimized"};

static void write_json(Text *out, const Report *report)
{
    text_printf(out, "{\n  \"health\": \"%s\",\n  \"phase\": \"%s\",\n  \"pid\": %d,\n", report->health,
                phase_names[report->phase], getpid());
    for (const Figure *figure = report->figures; figure < report->figures + report->figure_count; figure++) {
        if (figure->kind == FLAG)
            text_printf(out, "  \"%s\": %s,\n", figure->name, figure->value ? "true" : "false");
        else
            text_printf(out, "  \"%s\": %" PRIu64 ",\n", figure->name, figure->value);
    }
    text_append(out, SPAN("  \"responses\": {"));
    for (size_t i = 0; i < report->response_kinds; i++)
        text_printf(out, "%s\"%zuxx\": %" PRIu64, i ? ", " : "", i + 1, report->responses[i]);
    text_append(out, SPAN("}\n}\n"));
}

static void describe_metric(Text *out, const char *name, FigureKind kind, const char *help)
{
    const char *suffix = kind == COUNTER ? "_total" : "";
    text_printf(out, "# HELP kiln_%s%s %s\n# TYPE kiln_%s%s %s\n", name, suffix, help, name, suffix,
                kind == COUNTER ? "counter" : "gauge");
}

static void write_metrics(Text *out, const Report *report)
{
    for (const Figure *figure = report->figures; figure < report->figures + report->figure_count; figure++) {
        describe_metric(out, figure->name, figure->kind, figure->help);
        text_printf(out, "kiln_%s%s %" PRIu64 "\n", figure->name, figure->kind == COUNTER ? "_total" : "",
                    figure->value);
    }
    describe_metric(out, "responses", COUNTER, "Responses, by the class of their status.");
    for (size_t i = 0; i < report->response_kinds; i++)
        text_printf(out, "kiln_responses_total{status=\"%zuxx\"} %" PRIu64 "\n", i + 1, report->responses[i]);
    describe_metric(out, "phase", GAUGE, "1 for the phase of the warm-up that the engine is in.");
    for (KilnPhase phase = 0; phase < COUNT_OF(phase_names); phase++)
        text_printf(out, "kiln_phase{phase=\"%s\"} %d\n", phase_names[phase], phase == report->phase);
}

static uint64_t count_descriptors(void)
{
    DIR *directory = opendir("/proc/self/fd");
    if (!directory)
        return 0;
    uint64_t count = 0;
    for (const struct dirent *entry; (entry = readdir(directory));)
        count += entry->d_name[0] != '.';
    closedir(directory);
    return count - 1; /* the listing's own */
}

static void write_report(Text *out, const StatusPages *pages, const ServerStatistics *server,
                         void (*write)(Text *out, const Report *report))
{
    KilnStatistics engine = kiln_statistics(pages->engine);
    const Figure figures[] = {
        {"uptime_seconds", GAUGE, (uint64_t)(time(NULL) - pages->started_at), "Since this process started."},
        {"restarts", COUNTER, pages->generation->restarts, "Processes that died and were replaced."},
        {"reloads", COUNTER, pages->generation->reloads, "Reloads that succeeded."},
        {"workers", GAUGE, server->workers, "Threads that run requests."},
        {"busy_workers", GAUGE, server->busy_workers, "Threads that are running one."},
        {"connections", GAUGE, server->connections, "Open connections."},
        {"descriptors", GAUGE, count_descriptors(), "Open file descriptors."},
        {"requests", COUNTER, engine.requests, "Scripts that have run."},
        {"failed_requests", COUNTER, engine.failed_requests, "Scripts that met a fatal error."},
        {"memory_bytes", GAUGE, engine.memory_bytes, "Resident memory."},
        {"code_bytes", GAUGE, engine.code_bytes, "Machine code in the code cache."},
        {"code_limit_bytes", GAUGE, engine.code_limit, "kiln.code_limit."},
        {"code_cache_full", FLAG, engine.is_code_cache_full, "1 while new code finds no room."},
        {"profiling_translations", COUNTER, engine.profiling_translations,
         "Functions compiled to be profiled."},
        {"optimized_regions", COUNTER, engine.optimized_regions, "Regions compiled by the optimizer."},
        {"side_exits", COUNTER, engine.side_exits, "Guards that failed in optimized code."},
        {"compile_failures", COUNTER, engine.compile_failures, "Translations that were given up on."},
        {"retranslate_all_runs", COUNTER, engine.retranslate_all_runs, "Completed runs of retranslate-all."},
    };
    write(out, &(Report){server->is_stopping ? "stopping" : "ok", engine.phase, server->responses,
                         COUNT_OF(server->responses), figures, COUNT_OF(figures)});
}

static bool collect(void *text, const char *bytes, size_t length)
{
    text_append(text, (Span){bytes, length});
    return true;
}

/* Returns the header for the page's type; NULL if there is no such page. */
static const char *write_page(Text *out, const StatusPages *pages, Span path, const ServerStatistics *server)
{
    if (span_equal(path, SPAN("/")) || span_equal(path, SPAN("/status"))) {
        write_report(out, pages, server, write_json);
        return "Content-Type: application/json";
    }
    if (span_equal(path, SPAN("/metrics"))) {
        write_report(out, pages, server, write_metrics);
        return "Content-Type: text/plain; version=0.0.4; charset=utf-8";
    }
    if (span_equal(path, SPAN("/health"))) {
        text_append(out, server->is_stopping ? SPAN("stopping\n") : SPAN("ok\n"));
        return "Content-Type: text/plain";
    }
    if (span_equal(path, SPAN("/profile"))) {
        kiln_write_profile(pages->engine, collect, out);
        return "Content-Type: application/octet-stream";
    }
    return NULL;
}

void answer_status(const void *data, Exchange *exchange)
{
    const StatusPages *pages = data;
    const char *method = exchange_parameter(exchange, "REQUEST_METHOD");
    Span path = http_path(exchange);
    if (span_equal(path, SPAN("/retranslate-all"))) {
        bool is_asked = strcmp(method, "POST") == 0;
        if (is_asked)
            kiln_retranslate_all(pages->engine);
        respond_with_status(exchange, is_asked ? STATUS_ACCEPTED : STATUS_METHOD_NOT_ALLOWED, "Allow: POST");
        return;
    }
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0) {
        respond_with_status(exchange, STATUS_METHOD_NOT_ALLOWED, "Allow: GET, HEAD");
        return;
    }
    ServerStatistics server = server_statistics(exchange);
    Text page = {0};
    const char *headers[] = {write_page(&page, pages, path, &server), "Cache-Control: no-store"};
    Status status = server.is_stopping && span_equal(path, SPAN("/health")) ? STATUS_UNAVAILABLE : STATUS_OK;
    if (headers[0])
        respond_with_bytes(exchange, &(KilnHead){status, NULL, headers, COUNT_OF(headers)}, text_span(&page));
    else
        respond_with_status(exchange, STATUS_NOT_FOUND, NULL);
    text_free(&page);
}
