/* kiln-prof: shows, compares and merges saved profiles. It needs no engine. */
#include "host/prof/reports/reports.h"

#include <errno.h>
#include <getopt.h>

static const char usage[] =
    "Usage: kiln-prof COMMAND [OPTIONS]\n"
    "\n"
    "  summary FILE               tiers, code space and the hottest functions\n"
    "  function FILE NAME         its lines with counts, types and call targets; regions and inlining\n"
    "  exits FILE                 failing guards, the commonest first\n"
    "  diff BEFORE AFTER          what changed from one profile to another\n"
    "  merge FILE... -o OUT       one profile from several\n"
    "  flame FILE [-o OUT.svg]    a flame graph of the time that kiln.sample recorded\n"
    "  html FILE [-o OUT.html]    all of a profile, as one self-contained page\n"
    "\n"
    "  --json                     print the report as JSON\n"
    "  --top N                    the length of a ranking (default 20, or all in JSON; 0 for all)\n"
    "  --folded                   for flame: print a line for each stack, as other tools read\n"
    "\n"
    "kiln.profile_out=FILE and kiln.sample=FILE make profiles.\n";

enum { STATUS_FAILED = 1, STATUS_MISUSED = 2, DEFAULT_TOP = 20 };

typedef struct Invocation {
    char **operands;
    int operand_count;
    const char *output;
    bool wants_json, wants_folded;
    size_t top;
    Profile profile, second_profile;
    Text error;
} Invocation;

static bool load(Invocation *run, Profile *profile, char **paths, int count)
{
    for (int i = 0; i < count; i++) {
        text_printf(&run->error, "cannot read %s: ", paths[i]);
        if (!profile_read(profile, paths[i], &run->error))
            return false;
        text_free(&run->error);
    }
    profile_add_up(profile);
    return true;
}

static bool show(const Invocation *run, json_t *report, void (*print_text)(const json_t *report))
{
    if (run->wants_json) {
        json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
        putchar('\n');
    } else {
        print_text(report);
    }
    json_decref(report);
    return true;
}

static bool deliver(Invocation *run, Text *document)
{
    FILE *file = run->output ? fopen(run->output, "w") : stdout;
    bool is_written = file && fwrite(text_chars(document), 1, document->length, file) == document->length;
    if (file && file != stdout)
        is_written = fclose(file) == 0 && is_written;
    if (!is_written)
        text_printf(&run->error, "cannot write %s: %s", run->output ? run->output : "the output",
                    strerror(errno));
    text_free(document);
    return is_written;
}

static bool run_summary(Invocation *run)
{
    return show(run, summary_report(&run->profile, run->top), print_summary);
}

static bool run_exits(Invocation *run)
{
    return show(run, exits_report(&run->profile, run->top), print_exits);
}

static bool run_diff(Invocation *run)
{
    return load(run, &run->second_profile, &run->operands[1], 1) &&
           show(run, diff_report(&run->profile, &run->second_profile, run->top), print_diff);
}

typedef enum Match { MATCH_NONE, MATCH_PART, MATCH_END, MATCH_WHOLE } Match;

/* `Point::x`, or just `x`, also names `Geometry\Point::x`. */
static Match match_of(const char *name, const char *wanted)
{
    size_t length = strlen(name), wanted_length = strlen(wanted);
    if (!strcasestr(name, wanted))
        return MATCH_NONE;
    if (length == wanted_length)
        return MATCH_WHOLE;
    const char *end = name + length - wanted_length;
    return strcasecmp(end, wanted) == 0 && strchr("\\:", end[-1]) ? MATCH_END : MATCH_PART;
}

static void print_functions(const json_t *report)
{
    json_each(function, json_object_get(report, "functions")) {
        if (function_index)
            print_end_of_line();
        print_function(function);
    }
}

/* Shows all that match best, since closures and versions of a file can share a name. */
static bool run_function(Invocation *run)
{
    const char *wanted = run->operands[1] + (run->operands[1][0] == '\\');
    size_t count;
    const Function **functions = hottest_functions(&run->profile, &count);
    Match best = MATCH_PART;
    for (size_t i = 0; i < count; i++)
        best = MAX(best, match_of(functions[i]->name, wanted));
    json_t *reports = json_array();
    for (size_t i = 0; i < count && json_array_size(reports) < run->top; i++) {
        if (match_of(functions[i]->name, wanted) == best)
            json_array_append_new(reports, function_report(&run->profile, functions[i]));
    }
    free(functions);
    if (json_array_size(reports))
        return show(run, json_pack("{so}", "functions", reports), print_functions);
    json_decref(reports);
    text_printf(&run->error, "%s has no function named %s", run->operands[0], wanted);
    return false;
}

static void print_merged(const json_t *report)
{
    print_line("Merged %.0f profiles, with %.0f functions, into %s", number_at(report, "profiles"),
               number_at(report, "functions"), text_at(report, "output"));
}

static bool run_merge(Invocation *run)
{
    text_printf(&run->error, "cannot write %s: ", run->output);
    if (!profile_write(&run->profile, run->output, &run->error))
        return false;
    size_t count;
    free(hottest_functions(&run->profile, &count));
    return show(run,
                json_pack("{so* si so}", "output", json_string(run->output), "profiles", run->operand_count,
                          "functions", json_count(count)),
                print_merged);
}

static bool run_flame(Invocation *run)
{
    static const double least_visible_share = 0.0005;
    if (!run->profile.sampled_time) {
        text_printf(&run->error, "%s has no samples; kiln.sample=FILE records them", run->operands[0]);
        return false;
    }
    bool is_drawn = !run->wants_json && !run->wants_folded;
    json_t *report = flame_report(&run->profile, is_drawn ? least_visible_share : 0);
    Text document = {0};
    if (run->wants_json) {
        char *json = json_dumps(report, JSON_COMPACT | JSON_REAL_PRECISION(12));
        text_printf(&document, "%s\n", json);
        free(json);
    } else {
        (is_drawn ? write_flame_svg : write_folded_stacks)(report, &document);
    }
    json_decref(report);
    return deliver(run, &document);
}

static bool run_html(Invocation *run)
{
    Text page = {0};
    write_page(&run->profile, basename(run->operands[0]), &page);
    return deliver(run, &page);
}

typedef enum Output { OUTPUT_NEVER, OUTPUT_OPTIONAL, OUTPUT_REQUIRED } Output;

enum { ANY_NUMBER = -1 };

typedef struct Command {
    const char *name;
    bool (*run)(Invocation *run); /* once the profile is loaded */
    int operand_count;
    Output output;
    const char *operands;
} Command;

static const Command commands[] = {
    {"summary", run_summary, 1, OUTPUT_NEVER, "FILE"},
    {"function", run_function, 2, OUTPUT_NEVER, "FILE NAME"},
    {"exits", run_exits, 1, OUTPUT_NEVER, "FILE"},
    {"diff", run_diff, 2, OUTPUT_NEVER, "BEFORE AFTER"},
    {"merge", run_merge, ANY_NUMBER, OUTPUT_REQUIRED, "FILE... -o OUT"},
    {"flame", run_flame, 1, OUTPUT_OPTIONAL, "FILE [-o OUT.svg]"},
    {"html", run_html, 1, OUTPUT_OPTIONAL, "FILE [-o OUT.html]"},
};

static _Noreturn PRINTF_LIKE(1, 2) void misused(const char *format, ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "kiln-prof: %s\n", text_chars(&message));
    text_free(&message);
    exit(STATUS_MISUSED);
}

static size_t parse_top(const char *text)
{
    char *end;
    size_t top = strtoul(text, &end, 10);
    if (*text < '0' || *text > '9' || *end)
        misused("--top takes a whole number, not \"%s\"", text);
    return top ? top : SIZE_MAX;
}

static void parse_options(Invocation *run, int argc, char **argv)
{
    static const struct option options[] = {
        {"json", no_argument, NULL, 'j'},         {"folded", no_argument, NULL, 'f'},
        {"top", required_argument, NULL, 't'},    {"help", no_argument, NULL, 'h'},
        {"output", required_argument, NULL, 'o'}, {0}};
    for (int option; (option = getopt_long(argc, argv, "ho:", options, NULL)) != -1;) {
        switch (option) {
        case 'j': run->wants_json = true; break;
        case 'f': run->wants_folded = true; break;
        case 't': run->top = parse_top(optarg); break;
        case 'o': run->output = optarg; break;
        case 'h': fputs(usage, stdout); exit(0);
        default: misused("see kiln-prof --help");
        }
    }
    if (optind == argc) {
        fputs(usage, stderr);
        exit(STATUS_MISUSED);
    }
    if (!run->top)
        run->top = run->wants_json ? SIZE_MAX : DEFAULT_TOP;
    run->operands = argv + optind + 1;
    run->operand_count = argc - optind - 1;
}

static const Command *command_for(const Invocation *run, const char *name)
{
    const Command *command = commands;
    while (strcmp(command->name, name) != 0) {
        if (++command == commands + COUNT_OF(commands))
            misused("there is no command \"%s\"; see kiln-prof --help", name);
    }
    bool has_operands = command->operand_count == ANY_NUMBER ? run->operand_count > 0
                                                             : run->operand_count == command->operand_count;
    if (!has_operands || command->output == (run->output ? OUTPUT_NEVER : OUTPUT_REQUIRED))
        misused("usage: kiln-prof %s %s", name, command->operands);
    if ((run->wants_folded && command->run != run_flame) || (run->wants_json && command->run == run_html))
        misused("%s does not take %s", name, run->wants_folded ? "--folded" : "--json");
    return command;
}

int main(int argc, char **argv)
{
    Invocation run = {0};
    parse_options(&run, argc, argv);
    const Command *command = command_for(&run, run.operands[-1]);
    int file_count = command->operand_count == ANY_NUMBER ? run.operand_count : 1;
    bool has_succeeded = load(&run, &run.profile, run.operands, file_count) && command->run(&run);
    if (!has_succeeded)
        fprintf(stderr, "kiln-prof: %s\n", text_chars(&run.error));
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("kiln-prof: cannot write the output");
        has_succeeded = false;
    }
    profile_dispose(&run.profile);
    profile_dispose(&run.second_profile);
    text_free(&run.error);
    return has_succeeded ? 0 : STATUS_FAILED;
}
