/* The program kiln, which takes the php command's options. */
#include "host/cli/command.h"
#include "host/options/options.h"
#include "host/server/development.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char standard_input_name[] = "Standard input code";

static void check(const char *subject, const char *error)
{
    if (!error)
        return;
    fprintf(stderr, "kiln: %s: %s\n", subject, error);
    exit(EXIT_FAILURE);
}

/* In one block of malloc memory. The originals are what ps shows, and a script may overwrite them. */
static char **copy_arguments(int argc, char **argv)
{
    size_t size = ((size_t)argc + 1) * sizeof(char *);
    for (int i = 0; i < argc; i++)
        size += strlen(argv[i]) + 1;
    char **copy = calloc(1, size);
    char *next = (char *)(copy + argc + 1);
    for (int i = 0; i < argc; i++) {
        copy[i] = next;
        next = stpcpy(next, argv[i]) + 1;
    }
    return copy;
}

/* A php.ini is often shared with a web server, whose limits and buffers do not suit a command. */
static void override_web_settings(KilnEngine *engine)
{
    static const char *const overrides[][2] = {{"html_errors", "0"},
                                               {"implicit_flush", "1"},
                                               {"output_buffering", "0"},
                                               {"max_execution_time", "0"},
                                               {"max_input_time", "-1"}};
    for (size_t i = 0; i < sizeof(overrides) / sizeof(overrides[0]); i++) {
        if (kiln_engine_get(engine, overrides[i][0]))
            kiln_engine_set(engine, overrides[i][0], overrides[i][1]);
    }
}

/* As in PHP, the path that the program was started by comes first: it may be a wrapper's. */
static void find_own_path(char path[PATH_MAX])
{
    bool is_named = strchr(program_invocation_name, '/') && realpath(program_invocation_name, path);
    if (!is_named && !realpath("/proc/self/exe", path))
        path[0] = '\0';
}

static void configure(KilnEngine *engine, const Command *command)
{
    char binary[PATH_MAX];
    find_own_path(binary);
    const char *sapi_name = command->action == ACTION_SERVE ? "cli-server" : "cli";
    kiln_engine_describe_host(engine, sapi_name, binary);
    check("ini file",
          configure_as_php(engine, (IniSearch){sapi_name, binary, command->ini_path, command->ignores_ini}));
    if (command->action != ACTION_SERVE)
        override_web_settings(engine);
    for (const char **definition = command->definitions; *definition; definition++)
        check(*definition, define_setting(engine, *definition));
}

KilnRequest request_for_code(const char *name, const char *code)
{
    return (KilnRequest){.path = name, .source = code, .source_length = strlen(code), .starts_as_code = true};
}

static KilnRequest with_code(KilnRequest job, const char *code)
{
    KilnRequest changed = request_for_code("Command line code", code);
    changed.arguments = job.arguments;
    changed.argument_count = job.argument_count;
    changed.is_interactive = job.is_interactive;
    return changed;
}

/* Runs what `file` holds, under the job's name for it. */
static int run_contents(KilnEngine *engine, KilnRequest job, FILE *file)
{
    char *input;
    FILE *copy = open_memstream(&input, &job.source_length);
    check(job.path, copy ? NULL : strerror(errno));
    char piece[BUFSIZ];
    for (size_t count; (count = fread(piece, 1, sizeof(piece), file));)
        fwrite(piece, 1, count, copy);
    fclose(copy);
    job.source = ferror(file) ? NULL : input;
    int status = kiln_run(engine, &job);
    free(input);
    return status;
}

/* Messages name the file as it was given. */
static int check_file(KilnEngine *engine, const char *path)
{
    KilnRequest job = {.path = path, .only_compile = true};
    FILE *file = path == standard_input_name ? stdin : fopen(path, "re");
    if (!file)
        return kiln_run(engine, &job);
    int status = run_contents(engine, job, file);
    fclose(file);
    return status;
}

static int check_syntax(KilnEngine *engine, const KilnRequest *job)
{
    int worst = EXIT_SUCCESS;
    for (size_t i = 0; i < job->argument_count; i++) {
        const char *path = job->arguments[i];
        int status = check_file(engine, path);
        if (status != EXIT_FAILURE)
            printf(status ? "Errors parsing %s\n" : "No syntax errors detected in %s\n", path);
        fflush(stdout);
        worst = status ? status : worst;
    }
    return worst;
}

/* For an option that is written in PHP. It needs its functions, though it shows the setting as it was. */
static int run_own_code(KilnEngine *engine, KilnRequest job, const char *code, const char *subject)
{
    job = with_code(job, code);
    job.arguments = (const char *[]){job.arguments[0], subject};
    job.argument_count = subject ? 2 : 1;
    const char *disabled = kiln_engine_get(engine, "disable_functions");
    char *setting = NULL;
    if (disabled && asprintf(&setting, "disable_functions=\"%s\"", disabled) > 0) {
        job.locked_settings = setting;
        kiln_engine_set(engine, "disable_functions", "");
    }
    int status = kiln_run(engine, &job);
    free(setting);
    return status;
}

static int print_source(KilnEngine *engine, KilnRequest job, const Command *command)
{
    if (command->file && access(command->file, R_OK) != 0) {
        fprintf(stderr, "Could not open input file: %s\n", command->file);
        return EXIT_FAILURE;
    }
    kiln_engine_set(engine, "open_basedir", "");
    const char *code = command->action == ACTION_STRIP ? "echo php_strip_whitespace($argv[1]);"
                                                       : "highlight_file($argv[1]);";
    return run_own_code(engine, job, code, command->file ? command->file : "php://stdin");
}

/* Whether it neither failed nor exited, nor returned false when `is_test`. */
static bool continue_with(const char *name, const char *code, bool is_test)
{
    KilnRequest job = request_for_code(name, code ? code : "");
    KilnOutcome outcome = kiln_continue(&job);
    return outcome == KILN_RAN || (outcome == KILN_RETURNED_FALSE && !is_test);
}

static void filter_lines(void *data)
{
    static const char next_line[] = "return (static function () {"
                                    "    if (($line = fgets(STDIN)) === false) return false;"
                                    "    $GLOBALS['argn'] = rtrim($line, \"\\r\\n\");"
                                    "    $GLOBALS['argi'] = (int) ($GLOBALS['argi'] ?? 0) + 1;"
                                    "})();";
    const Command *command = data;
    bool goes_on = continue_with("Command line begin code", command->begin_code, false);
    while (goes_on && continue_with("Command line code", next_line, true)) {
        if (command->file)
            goes_on = kiln_continue(&(KilnRequest){.path = command->file}) <= KILN_RETURNED_FALSE;
        else
            goes_on = continue_with("Command line run code", command->code, false);
    }
    continue_with("Command line end code", command->end_code, false);
}

static int perform(KilnEngine *engine, Command *command)
{
    command->arguments[-1] = command->file ? command->file : standard_input_name;
    KilnRequest job = {
        .path = command->arguments[-1],
        .arguments = command->arguments - 1,
        .argument_count = command->argument_count + 1,
        .is_interactive = isatty(STDOUT_FILENO),
    };
    switch (command->action) {
    case ACTION_RUN_FILE: return command->file ? kiln_run(engine, &job) : run_contents(engine, job, stdin);
    case ACTION_CHECK_SYNTAX: return check_syntax(engine, &job);
    case ACTION_STRIP:
    case ACTION_HIGHLIGHT: return print_source(engine, job, command);
    case ACTION_REPORT: return run_own_code(engine, job, command->code, command->subject);
    case ACTION_SERVE:
        return serve_for_development(engine, &(DevelopmentOptions){command->address, command->document_root,
                                                                   command->file, command->is_quiet});
    case ACTION_RUN_CODE: job = with_code(job, command->code); break;
    case ACTION_FILTER_LINES:
    case ACTION_SHELL:
        job = with_code(job, "");
        job.conduct = command->action == ACTION_SHELL ? shell_conduct : filter_lines;
        job.write_output = command->action == ACTION_SHELL ? shell_write : NULL;
        job.writer_data = command;
        break;
    }
    return kiln_run(engine, &job);
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    char **arguments = copy_arguments(argc, argv);
    Command command = command_read(argc, arguments);
    for (int i = 1; i < argc && command.hides_arguments; i++)
        memset(argv[i], 0, strlen(argv[i]));
    KilnEngine *engine = kiln_engine_new();
    configure(engine, &command);
    int status = perform(engine, &command);
    kiln_engine_free(engine);
    free(command.definitions);
    free(arguments);
    return status;
}
