/* The program kiln-server, which stands where PHP-FPM would. */
#include "host/options/options.h"
#include "host/server/fastcgi/fastcgi.h"
#include "host/server/fastcgi/gateway.h"
#include "host/server/http/http.h"
#include "host/server/http/site.h"
#include "host/server/program/status.h"
#include "host/server/server.h"

#include <errno.h>
#include <getopt.h>
#include <grp.h>
#include <pwd.h>
#include <stdio.h>
#include <unistd.h>

static const char usage[] =
    "Usage: kiln-server --fastcgi ADDRESS [options]\n"
    "       kiln-server --listen ADDRESS DOCROOT [options]\n"
    "\n"
    "An ADDRESS is HOST:PORT, a PORT on loopback, or a socket's path.\n"
    "\n"
    "  --fastcgi ADDRESS    Speak FastCGI to a web server\n"
    "  --listen ADDRESS     Serve the folder DOCROOT over HTTP\n"
    "  --status ADDRESS     Serve /status, /metrics, /health and /profile\n"
    "  --workers N          Run up to N requests at once (default: twice the processors)\n"
    "  --user NAME          Run scripts as this user\n"
    "  --timeout SECONDS    Drop a client that stalls for this long (default: 60)\n"
    "  --max-body BYTES     Refuse a larger request body (default: 134217728)\n"
    "  --max-backlog BYTES  Keep this much of a response for a slow client (default: 268435456)\n"
    "  -d NAME[=VALUE]      Set an ini setting\n"
    "  -c FILE              Read ini settings from FILE\n"
    "  -t                   Only check the settings\n"
    "  -v                   Show the version\n"
    "  -h                   Show this help\n";

static const char default_settings[] =
    "display_errors=0\nlog_errors=1\nhtml_errors=1\nmax_execution_time=30\n";

enum { MAX_WORKERS = 4096, MAX_TIMEOUT = 86400 };

typedef enum Role { ROLE_FASTCGI, ROLE_SITE, ROLE_STATUS, ROLE_COUNT } Role;

/* -c or -d. Each new process applies them anew, which is how a reload reads the files again. */
typedef struct Setting {
    const char *(*apply)(KilnEngine *engine, const char *argument);
    const char *argument;
} Setting;

typedef struct Program {
    ServerOptions server;
    const char *addresses[ROLE_COUNT];
    int listeners[ROLE_COUNT];
    char *document_root;
    const char *user;
    uid_t uid;
    gid_t gid;
    VEC(Setting) settings;
    bool only_checks;
} Program;

static _Noreturn void fail(const char *subject, const char *message)
{
    fprintf(stderr, "kiln-server: %s: %s\n", subject, message);
    exit(EXIT_FAILURE);
}

static void check(const char *subject, const char *error)
{
    if (error)
        fail(subject, error);
}

static _Noreturn void fail_with_usage(void)
{
    fputs(usage, stderr);
    exit(EXIT_FAILURE);
}

/* The command line */

static size_t read_number(const char *option, long long most)
{
    char *end;
    long long number = strtoll(optarg, &end, 10);
    if (!*end && number >= 1 && number <= most)
        return (size_t)number;
    fprintf(stderr, "kiln-server: %s: expected a number from 1 to %lld\n", option, most);
    exit(EXIT_FAILURE);
}

static void set_address(Program *program, Role role)
{
    if (program->addresses[role])
        fail(optarg, "each of --fastcgi, --listen and --status takes one address");
    program->addresses[role] = optarg;
}

static void set_user(Program *program, const char *name)
{
    const struct passwd *user = getpwnam(name);
    if (!user)
        fail(name, "there is no such user");
    program->user = user->pw_uid == getuid() && user->pw_uid == geteuid() ? NULL : name;
    program->uid = user->pw_uid;
    program->gid = user->pw_gid;
}

static void take_option(Program *program, int option)
{
    Limits *limits = &program->server.limits;
    switch (option) {
    case 'F': set_address(program, ROLE_FASTCGI); break;
    case 'L': set_address(program, ROLE_SITE); break;
    case 'S': set_address(program, ROLE_STATUS); break;
    case 'U': set_user(program, optarg); break;
    case 'W': program->server.workers = (unsigned)read_number("--workers", MAX_WORKERS); break;
    case 'T': limits->timeout_seconds = (unsigned)read_number("--timeout", MAX_TIMEOUT); break;
    case 'B': limits->body_bytes = read_number("--max-body", INT64_MAX / 2); break;
    case 'K': limits->backlog_bytes = read_number("--max-backlog", INT64_MAX / 2); break;
    case 'c': vec_push(NULL, &program->settings, (Setting){configure_from_file, optarg}); break;
    case 'd': vec_push(NULL, &program->settings, (Setting){define_setting, optarg}); break;
    case 't': program->only_checks = true; break;
    case 'v': printf("PHP %s (fpm-fcgi) (Kiln %s)\n", kiln_php_version(), kiln_version()); exit(EXIT_SUCCESS);
    case 'h': fputs(usage, stdout); exit(EXIT_SUCCESS);
    default: fail_with_usage();
    }
}

static void read_options(Program *program, int argc, char **argv)
{
    static const struct option long_options[] = {
        {"fastcgi", required_argument, NULL, 'F'},
        {"listen", required_argument, NULL, 'L'},
        {"status", required_argument, NULL, 'S'},
        {"workers", required_argument, NULL, 'W'},
        {"user", required_argument, NULL, 'U'},
        {"timeout", required_argument, NULL, 'T'},
        {"max-body", required_argument, NULL, 'B'},
        {"max-backlog", required_argument, NULL, 'K'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},
        {0},
    };
    for (int option; (option = getopt_long(argc, argv, "c:d:htv", long_options, NULL)) != -1;)
        take_option(program, option);
    bool has_site = program->addresses[ROLE_SITE];
    if (argc - optind != has_site || !(has_site || program->addresses[ROLE_FASTCGI] || program->only_checks))
        fail_with_usage();
    if (has_site && !(program->document_root = site_root_path(argv[optind])))
        fail(argv[optind], strerror(errno));
}

/* The process that serves */

static KilnEngine *set_up_engine(const Program *program)
{
    KilnEngine *engine = kiln_engine_new();
    kiln_engine_describe_host(engine, "fpm-fcgi", "");
    check("defaults", kiln_engine_configure(engine, default_settings));
    vec_each(setting, &program->settings)
        check(setting->argument, setting->apply(engine, setting->argument));
    return engine;
}

static int serve(const Generation *generation, void *data)
{
    Program *program = data;
    KilnEngine *engine = set_up_engine(program);
    if (program->user && (initgroups(program->user, program->gid) != 0 || setgid(program->gid) != 0 ||
                          setuid(program->uid) != 0))
        fail(program->user, strerror(errno));
    sigset_t stop_signals = generation_is_ready(generation);

    const Site site = {engine, {program->document_root}, .software = "Kiln"};
    const Gateway gateway = gateway_for(engine);
    const StatusPages pages = {engine, generation, time(NULL)};
    const int *listeners = program->listeners;
    const Service services[ROLE_COUNT] = {
        [ROLE_FASTCGI] = {listeners[ROLE_FASTCGI], &fastcgi_protocol, answer_gateway, &gateway},
        [ROLE_SITE] = {listeners[ROLE_SITE], &http_protocol, answer_site, &site},
        [ROLE_STATUS] = {listeners[ROLE_STATUS], &http_protocol, answer_status, &pages,
                         .has_own_thread = true},
    };
    ServerOptions options = program->server;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (program->addresses[role])
            options.services[options.service_count++] = services[role];
    }
    server_run(&options, &stop_signals);
    kiln_engine_free(engine);
    return EXIT_SUCCESS;
}

/* The supervisor */

static void open_sockets(Program *program)
{
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const char *address = program->addresses[role], *error = NULL;
        if (!address)
            continue;
        program->listeners[role] = listener_open(address, &error);
        check(address, error);
        if (program->user && address_is_path(address) && lchown(address, program->uid, program->gid) != 0)
            fail(address, strerror(errno));
    }
}

static void close_sockets(void *data)
{
    const Program *program = data;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const char *address = program->addresses[role];
        if (address)
            close(program->listeners[role]);
        if (address && address_is_path(address))
            unlink(address);
    }
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    Program program = {server_default_options()};
    read_options(&program, argc, argv);
    int status = EXIT_SUCCESS;
    if (program.only_checks) {
        set_up_engine(&program);
    } else {
        Handover handover;
        if (!handover_open(&handover))
            fail("cannot make a socket", strerror(errno));
        program.server.handover = &handover;
        open_sockets(&program);
        status = supervise(&(Supervised){serve, close_sockets, &program});
    }
    vec_free(&program.settings);
    free(program.document_root);
    return status;
}
