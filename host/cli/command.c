#include "host/cli/command.h"

#include "host/cli/reports.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: kiln [options] [-f] FILE [ARGUMENT...]\n"
    "       kiln [options] -r CODE [--] [ARGUMENT...]\n"
    "       kiln [options] [-B CODE] [-R CODE | -F FILE] [-E CODE] [--] [ARGUMENT...]\n"
    "       kiln [options] -S HOST:PORT [-t FOLDER] [ROUTER]\n"
    "       kiln [options] [-- ARGUMENT...] < FILE\n"
    "       kiln [options] -a\n"
    "\n"
    "  -f FILE          Run FILE\n"
    "  -r CODE          Run CODE, which has no <?php before it\n"
    "  -R CODE          Run CODE for each line of input, which is $argn\n"
    "  -F FILE          Run FILE for each line of input\n"
    "  -B CODE          Run CODE before the first line\n"
    "  -E CODE          Run CODE after the last line\n"
    "  -a               Start an interactive shell\n"
    "  -S HOST:PORT     Start a web server\n"
    "  -t FOLDER        Its document root\n"
    "  -l               Only check the syntax of each file\n"
    "  -s               Print the source as coloured HTML\n"
    "  -w               Print the source without comments and white space\n"
    "\n"
    "  -c PATH          Read this php.ini, or the one in this folder\n"
    "  -n               Look for no ini files\n"
    "  -d NAME[=VALUE]  Set an ini setting\n"
    "  -H               Hide the arguments from other processes\n"
    "\n"
    "  -i               Describe the engine and its settings\n"
    "  -m               List the extensions\n"
    "  --ini[=diff]     List the ini files, or the settings that they change\n"
    "  --rf NAME        Describe a function or method\n"
    "  --rc NAME        Describe a class\n"
    "  --re NAME        Describe an extension\n"
    "  --ri NAME        Show an extension's settings\n"
    "  -v               Show the version\n"
    "  -h               Show this help\n";

enum {
    OPTION_INI = 256,
    OPTION_FUNCTION,
    OPTION_CLASS,
    OPTION_EXTENSION,
    OPTION_ZEND_EXTENSION,
    OPTION_SETTINGS
};

// clang-format off
static const struct option long_options[] = {
    {"interactive", no_argument, NULL, 'a'},              {"process-begin", required_argument, NULL, 'B'},
    {"no-chdir", no_argument, NULL, 'C'},                 {"php-ini", required_argument, NULL, 'c'},
    {"define", required_argument, NULL, 'd'},             {"process-end", required_argument, NULL, 'E'},
    {"profile-info", no_argument, NULL, 'e'},             {"process-file", required_argument, NULL, 'F'},
    {"file", required_argument, NULL, 'f'},               {"help", no_argument, NULL, 'h'},
    {"usage", no_argument, NULL, 'h'},                    {"hide-args", no_argument, NULL, 'H'},
    {"info", no_argument, NULL, 'i'},                     {"syntax-check", no_argument, NULL, 'l'},
    {"modules", no_argument, NULL, 'm'},                  {"no-php-ini", no_argument, NULL, 'n'},
    {"no-header", no_argument, NULL, 'q'},                {"process-code", required_argument, NULL, 'R'},
    {"run", required_argument, NULL, 'r'},                {"server", required_argument, NULL, 'S'},
    {"syntax-highlight", no_argument, NULL, 's'},         {"syntax-highlighting", no_argument, NULL, 's'},
    {"docroot", required_argument, NULL, 't'},            {"strip", no_argument, NULL, 'w'},
    {"version", no_argument, NULL, 'v'},                  {"ini", optional_argument, NULL, OPTION_INI},
    {"rf", required_argument, NULL, OPTION_FUNCTION},     {"rfunction", required_argument, NULL, OPTION_FUNCTION},
    {"rc", required_argument, NULL, OPTION_CLASS},        {"rclass", required_argument, NULL, OPTION_CLASS},
    {"re", required_argument, NULL, OPTION_EXTENSION},    {"rextension", required_argument, NULL, OPTION_EXTENSION},
    {"ri", required_argument, NULL, OPTION_SETTINGS},     {"rextinfo", required_argument, NULL, OPTION_SETTINGS},
    {"rz", required_argument, NULL, OPTION_ZEND_EXTENSION},
    {"rzendextension", required_argument, NULL, OPTION_ZEND_EXTENSION},
    {0},
};
// clang-format on

static const char conflict[] = "Either execute direct code, process stdin or use a file.";

static _Noreturn void refuse(const char *message)
{
    puts(message);
    exit(EXIT_FAILURE);
}

static void choose(Command *command, Action action)
{
    if (command->action != ACTION_RUN_FILE && command->action != action)
        refuse(conflict);
    command->action = action;
}

static void take_once(const char **place, const char *option)
{
    if (*place) {
        printf("You can use %s only once.\n", option);
        exit(EXIT_FAILURE);
    }
    *place = optarg;
}

static void take_line_script(Command *command, const char **place)
{
    choose(command, ACTION_FILTER_LINES);
    if (command->code || command->file)
        refuse("You can use -R or -F only once.");
    *place = optarg;
}

static bool write_to_file(void *file, const char *bytes, size_t length)
{
    return fwrite(bytes, 1, length, file) == length;
}

/* Asks an engine that nothing has configured. */
static const char *default_settings(void)
{
    static char *text;
    static size_t length;
    KilnRequest job = request_for_code("Command line code", report_ini_defaults);
    job.write_output = write_to_file;
    job.writer_data = open_memstream(&text, &length);
    KilnEngine *engine = kiln_engine_new();
    kiln_engine_describe_host(engine, "cli", "");
    kiln_run(engine, &job);
    kiln_engine_free(engine);
    fclose(job.writer_data);
    return text;
}

/* Whether the option asks for a report, which takes the place of any other action. */
static bool read_report(Command *report, int option)
{
    switch (option) {
    case 'i': report->code = report_everything; break;
    case 'm': report->code = report_modules; break;
    case OPTION_FUNCTION: report->code = report_function; break;
    case OPTION_CLASS: report->code = report_class; break;
    case OPTION_EXTENSION: report->code = report_extension; break;
    case OPTION_ZEND_EXTENSION: report->code = report_zend_extension; break;
    case OPTION_SETTINGS: report->code = report_extension_settings; break;
    case OPTION_INI:
        if (optarg && strcmp(optarg, "diff") != 0)
            refuse("Unknown argument for --ini");
        report->code = optarg ? report_ini_changes : report_ini_files;
        break;
    default: return false;
    }
    report->subject = report->code == report_ini_changes ? default_settings() : optarg;
    return true;
}

static void read_option(Command *command, int option)
{
    switch (option) {
    case 'f':
        if (command->action == ACTION_RUN_CODE || command->action == ACTION_FILTER_LINES)
            refuse(conflict);
        take_once(&command->file, "-f");
        break;
    case 'r':
        choose(command, ACTION_RUN_CODE);
        take_once(&command->code, "-r");
        break;
    case 'R': take_line_script(command, &command->code); break;
    case 'F': take_line_script(command, &command->file); break;
    case 'B':
    case 'E':
        choose(command, ACTION_FILTER_LINES);
        take_once(option == 'B' ? &command->begin_code : &command->end_code, option == 'B' ? "-B" : "-E");
        break;
    case 'S':
        choose(command, ACTION_SERVE);
        command->address = optarg;
        break;
    case 'a': choose(command, ACTION_SHELL); break;
    case 'l': choose(command, ACTION_CHECK_SYNTAX); break;
    case 's': choose(command, ACTION_HIGHLIGHT); break;
    case 'w': choose(command, ACTION_STRIP); break;
    case 't': command->document_root = optarg; break;
    case 'c': command->ini_path = optarg; break;
    case 'n': command->ignores_ini = true; break;
    case 'H': command->hides_arguments = true; break;
    case 'q': command->is_quiet = true; break;
    case 'v': printf("PHP %s (cli) (Kiln %s)\n", kiln_php_version(), kiln_version()); exit(EXIT_SUCCESS);
    case 'h': fputs(usage, stdout); exit(EXIT_SUCCESS);
    case '?': fputs(usage, stdout); exit(optopt == '?' ? EXIT_SUCCESS : EXIT_FAILURE);
    default: break; /* what only matters to CGI or a debugger */
    }
}

Command command_read(int argc, char **argv)
{
    Command command = {.definitions = calloc((size_t)argc, sizeof(char *))};
    Command report = {0};
    size_t definition_count = 0;
    for (int option; (option = getopt_long(argc, argv, "+aB:Cc:d:E:eF:f:hHilmnqR:r:S:st:vw", long_options,
                                           NULL)) != -1;) {
        if (option == 'd')
            command.definitions[definition_count++] = optarg;
        else if (!read_report(&report, option))
            read_option(&command, option);
    }
    if (report.code) {
        command.action = ACTION_REPORT;
        command.code = report.code;
        command.subject = report.subject;
    }
    bool takes_file = !command.file && !command.code && command.action != ACTION_FILTER_LINES;
    if (takes_file && optind < argc && strcmp(argv[optind - 1], "--") != 0)
        command.file = argv[optind++];
    command.arguments = (const char **)argv + optind;
    command.argument_count = (size_t)(argc - optind);
    return command;
}
