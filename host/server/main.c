/* The program kiln-server, which stands where PHP-FPM would. */
#include "host/options/options.h"
#include "host/server/listener.h"
#include "host/server/server.h"

#include <errno.h>
#include <getopt.h>
#include <grp.h>
#include <pwd.h>
#include <sys/resource.h>
#include <unistd.h>

static const char usage[] =
    "Usage: kiln-server --fastcgi ADDRESS [options]\n"
    "\n"
    "  --fastcgi ADDRESS  Listen at HOST:PORT, at PORT on loopback, or at a socket's path\n"
    "  --workers N        Run up to N requests at once (default: twice the processors)\n"
    "  --user NAME        Become this user once the socket is open\n"
    "  --timeout SECONDS  Drop a client that stalls for this long (default: 60)\n"
    "  --max-body BYTES   Refuse a larger request body (default: 134217728)\n"
    "  -d NAME[=VALUE]    Set an ini setting\n"
    "  -c FILE            Read ini settings from FILE\n"
    "  -v                 Show the version\n"
    "  -h                 Show this help\n";

static const char default_settings[] =
    "display_errors=0\nlog_errors=1\nhtml_errors=1\nmax_execution_time=30\n";

enum {
    MAX_WORKERS = 4096,
    MAX_CONNECTIONS = 4096,
    DEFAULT_TIMEOUT = 60,
    MAX_TIMEOUT = 86400,
    DEFAULT_MAX_BODY = 128 << 20
};

typedef struct Options {
    ServerOptions server;
    const char *address, *user;
} Options;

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

static size_t read_number(const char *option, long long most)
{
    char *end;
    long long number = strtoll(optarg, &end, 10);
    if (!*end && number >= 1 && number <= most)
        return (size_t)number;
    fprintf(stderr, "kiln-server: %s: expected a number from 1 to %lld\n", option, most);
    exit(EXIT_FAILURE);
}

static Options read_options(KilnEngine *engine, int argc, char **argv)
{
    static const struct option long_options[] = {
        {"fastcgi", required_argument, NULL, 'F'},  {"workers", required_argument, NULL, 'W'},
        {"user", required_argument, NULL, 'U'},     {"timeout", required_argument, NULL, 'T'},
        {"max-body", required_argument, NULL, 'B'}, {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},        {0},
    };
    unsigned workers = 2 * (unsigned)MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);
    Options options = {{engine, -1, workers, DEFAULT_TIMEOUT, {DEFAULT_MAX_BODY, MAX_CONNECTIONS}}};
    for (int option; (option = getopt_long(argc, argv, "c:d:hv", long_options, NULL)) != -1;) {
        switch (option) {
        case 'F': options.address = optarg; break;
        case 'U': options.user = optarg; break;
        case 'W': options.server.workers = (unsigned)read_number("--workers", MAX_WORKERS); break;
        case 'T': options.server.timeout_seconds = (unsigned)read_number("--timeout", MAX_TIMEOUT); break;
        case 'B': options.server.limits.body_bytes = read_number("--max-body", INT64_MAX / 2); break;
        case 'c': check(optarg, configure_from_file(engine, optarg)); break;
        case 'd': check(optarg, define_setting(engine, optarg)); break;
        case 'v':
            printf("PHP %s (fpm-fcgi) (Kiln %s)\n", kiln_php_version(), kiln_version());
            exit(EXIT_SUCCESS);
        case 'h': fputs(usage, stdout); exit(EXIT_SUCCESS);
        default: fputs(usage, stderr); exit(EXIT_FAILURE);
        }
    }
    if (!options.address || optind < argc) {
        fputs(usage, stderr);
        exit(EXIT_FAILURE);
    }
    return options;
}

static void become(const char *name, const char *address)
{
    const struct passwd *user = getpwnam(name);
    if (!user)
        fail(name, "there is no such user");
    uid_t uid = user->pw_uid;
    gid_t gid = user->pw_gid;
    if (uid == getuid() && uid == geteuid())
        return;
    if ((address_is_path(address) && lchown(address, uid, gid) != 0) || initgroups(name, gid) != 0 ||
        setgid(gid) != 0 || setuid(uid) != 0)
        fail(name, strerror(errno));
}

/* One process holds the descriptors that PHP spreads over many. Half are left for the scripts. */
static unsigned make_room_for_connections(unsigned wanted)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0)
        return wanted;
    rlim_t raised = MAX(files.rlim_cur, MIN(files.rlim_max, (rlim_t)wanted * 4));
    if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){raised, files.rlim_max}) == 0)
        files.rlim_cur = raised;
    return (unsigned)MIN(wanted, files.rlim_cur / 2);
}

int main(int argc, char **argv)
{
    sigset_t stop_signals;
    sigemptyset(&stop_signals);
    sigaddset(&stop_signals, SIGTERM);
    sigaddset(&stop_signals, SIGINT);
    sigaddset(&stop_signals, SIGQUIT);
    pthread_sigmask(SIG_BLOCK, &stop_signals, NULL);
    signal(SIGPIPE, SIG_IGN);

    KilnEngine *engine = kiln_engine_new();
    kiln_engine_describe_host(engine, "fpm-fcgi", "");
    check("defaults", kiln_engine_configure(engine, default_settings));
    Options options = read_options(engine, argc, argv);
    options.server.limits.connections = make_room_for_connections(options.server.limits.connections);

    const char *error = NULL;
    options.server.listener = listener_open(options.address, &error);
    check(options.address, error);
    if (options.user)
        become(options.user, options.address);

    server_run(&options.server, &stop_signals);
    if (address_is_path(options.address))
        unlink(options.address);
    kiln_engine_free(engine);
    return EXIT_SUCCESS;
}
