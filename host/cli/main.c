/* The program kiln, which takes the php command's options. */
#include "host/kiln.h"
#include "host/options/options.h"

#include <getopt.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char usage[] = "Usage: kiln [options] [-f] FILE [--] [ARGUMENT...]\n"
                            "       kiln [options] -r CODE [--] [ARGUMENT...]\n"
                            "       kiln [options] [-- ARGUMENT...] < FILE\n"
                            "\n"
                            "  -f FILE          Run FILE\n"
                            "  -r CODE          Run CODE, which has no <?php before it\n"
                            "  -d NAME[=VALUE]  Set an ini setting\n"
                            "  -c FILE          Read ini settings from FILE\n"
                            "  -n               Read no ini file (the default)\n"
                            "  -l               Only check the syntax of each file\n"
                            "  -m               List the extensions\n"
                            "  -v               Show the version\n"
                            "  -h               Show this help\n";

static const char list_extensions[] =
    "$names = get_loaded_extensions();"
    "usort($names, 'strcasecmp');"
    "echo \"[PHP Modules]\\n\", implode(\"\\n\", $names), \"\\n\\n[Zend Modules]\\n\\n\";";

static const char standard_input_name[] = "Standard input code";

typedef struct Options {
    const char *file, *code;
    bool only_checks;
} Options;

static _Noreturn void fail(const char *subject, const char *message)
{
    fprintf(stderr, "kiln: %s: %s\n", subject, message);
    exit(EXIT_FAILURE);
}

static void check(const char *subject, const char *error)
{
    if (error)
        fail(subject, error);
}

/* NUL-terminated, in malloc memory. */
static char *read_all(FILE *file, const char *name, size_t *length)
{
    char *contents;
    FILE *copy = open_memstream(&contents, length);
    if (!file || !copy)
        fail(name, "cannot be read");
    char piece[BUFSIZ];
    for (size_t count; (count = fread(piece, 1, sizeof(piece), file));)
        fwrite(piece, 1, count, copy);
    fclose(copy);
    return contents;
}

static Options read_options(KilnEngine *engine, int argc, char **argv)
{
    static const struct option long_options[] = {
        {"php-ini", required_argument, NULL, 'c'}, {"define", required_argument, NULL, 'd'},
        {"file", required_argument, NULL, 'f'},    {"help", no_argument, NULL, 'h'},
        {"syntax-check", no_argument, NULL, 'l'},  {"modules", no_argument, NULL, 'm'},
        {"no-php-ini", no_argument, NULL, 'n'},    {"run", required_argument, NULL, 'r'},
        {"version", no_argument, NULL, 'v'},       {0},
    };
    Options options = {0};
    for (int option; (option = getopt_long(argc, argv, "+c:d:f:hlmnqr:vCH", long_options, NULL)) != -1;) {
        switch (option) {
        case 'c': check(optarg, configure_from_file(engine, optarg)); break;
        case 'd': check(optarg, define_setting(engine, optarg)); break;
        case 'f': options.file = optarg; break;
        case 'r': options.code = optarg; break;
        case 'm': options.code = list_extensions; break;
        case 'l': options.only_checks = true; break;
        case 'v': printf("PHP %s (cli) (Kiln %s)\n", kiln_php_version(), kiln_version()); exit(EXIT_SUCCESS);
        case 'h': fputs(usage, stdout); exit(EXIT_SUCCESS);
        case '?': fputs(usage, stderr); exit(EXIT_FAILURE);
        default: break; /* -n, and what only matters to CGI */
        }
    }
    if (options.file && options.code)
        fail("-r", "give either a file or code, not both");
    if (!options.file && !options.code && optind < argc && strcmp(argv[optind - 1], "--") != 0)
        options.file = argv[optind++];
    return options;
}

static int check_syntax(KilnEngine *engine, KilnRequest job)
{
    job.only_compile = true;
    int status = kiln_run(engine, &job);
    if (status != EXIT_FAILURE)
        printf(status ? "Errors parsing %s\n" : "No syntax errors detected in %s\n", job.path);
    fflush(stdout);
    return status;
}

/* The arguments after the first are files too. */
static int check_all(KilnEngine *engine, KilnRequest job)
{
    int status = check_syntax(engine, job);
    for (size_t i = 1; i < job.argument_count; i++) {
        int next = check_syntax(engine, (KilnRequest){.path = job.arguments[i]});
        status = next > status ? next : status;
    }
    return status;
}

static void describe_host(KilnEngine *engine)
{
    char binary[PATH_MAX];
    ssize_t length = readlink("/proc/self/exe", binary, sizeof(binary) - 1);
    binary[length < 0 ? 0 : length] = '\0';
    kiln_engine_describe_host(engine, "cli", binary);
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    KilnEngine *engine = kiln_engine_new();
    describe_host(engine);
    Options options = read_options(engine, argc, argv);

    const char **arguments = (const char **)argv + optind - 1;
    arguments[0] = options.file ? options.file : standard_input_name;
    KilnRequest job = {
        .path = arguments[0],
        .arguments = arguments,
        .argument_count = (size_t)(argc - optind) + 1,
        .is_interactive = isatty(STDOUT_FILENO),
    };
    char *input = NULL;
    if (options.code) {
        job.path = "Command line code";
        job.source = options.code;
        job.source_length = strlen(options.code);
        job.starts_as_code = true;
    } else if (!options.file) {
        job.source = input = read_all(stdin, standard_input_name, &job.source_length);
    }
    int status = options.only_checks ? check_all(engine, job) : kiln_run(engine, &job);
    free(input);
    kiln_engine_free(engine);
    return status;
}
