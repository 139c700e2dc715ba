/* A host that answers several HTTP requests at once, each on its own thread, and prints the responses. */
#include <kiln.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char script[] =
    "<?php header('X-Name: ' . $_GET['name']); echo greeting(), ', ', ucfirst($_GET['name']);";

typedef struct Visit {
    const char *query;
    KilnEngine *engine;
    pthread_t thread;
    char *response;
    size_t length;
} Visit;

static KilnValue greeting(void *text, const KilnValue *arguments, size_t count)
{
    return kiln_string(text);
}

static void write_head(void *file, const KilnHead *head)
{
    fprintf(file, "%d\n", head->status);
    for (size_t i = 0; i < head->header_count; i++)
        fprintf(file, "%s\n", head->headers[i]);
}

static bool write_output(void *file, const char *bytes, size_t length)
{
    return fwrite(bytes, 1, length, file) == length;
}

static void *serve(void *data)
{
    Visit *visit = data;
    FILE *file = open_memstream(&visit->response, &visit->length);
    KilnParameter parameters[] = {{"REQUEST_METHOD", "GET"}, {"QUERY_STRING", visit->query}};
    KilnWeb web = {.parameters = parameters, .parameter_count = 2, .write_head = write_head};
    KilnRequest job = {
        .path = "hello.php",
        .source = script,
        .source_length = strlen(script),
        .write_output = write_output,
        .writer_data = file,
        .web = &web,
    };
    kiln_run(visit->engine, &job);
    kiln_thread_exit();
    fclose(file);
    return NULL;
}

int main(void)
{
    KilnEngine *engine = kiln_engine_new();
    kiln_engine_set(engine, "expose_php", "0");
    kiln_engine_define(engine, "greeting(): string", greeting, (char[]){"Hello"});
    Visit visits[] = {{"name=ada", engine}, {"name=grace", engine}};
    size_t count = sizeof(visits) / sizeof(visits[0]);
    for (size_t i = 0; i < count; i++) {
        if (pthread_create(&visits[i].thread, NULL, serve, &visits[i]) != 0)
            return EXIT_FAILURE;
    }
    for (size_t i = 0; i < count; i++) {
        pthread_join(visits[i].thread, NULL);
        puts(visits[i].response);
        free(visits[i].response);
    }
    kiln_engine_free(engine);
    return EXIT_SUCCESS;
}
