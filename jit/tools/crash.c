#include "jit/tools/crash.h"

#include "jit/tools/interrupted.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_FRAMES = 64, LONGEST_NAME = 512, REPORT_STACK_SIZE = 256 << 10 };

static pthread_key_t stack_key;
static bool has_stack_key;

/* One write, without the locks of stdio. */
static PRINTF_LIKE(1, 2) void say(const char *format, ...)
{
    char line[4 * LONGEST_NAME];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (length > 0 && write(STDERR_FILENO, line, MIN((size_t)length, sizeof line - 1)) < 0)
        return;
}

static const char *name_of(const Func *func, char buffer[LONGEST_NAME])
{
    return interrupted_func_name(func, buffer, LONGEST_NAME) ? buffer : "(a very long name)";
}

static void say_native_frame(unw_cursor_t *cursor, int number)
{
    char name[LONGEST_NAME];
    unw_word_t address, offset;
    unw_get_reg(cursor, UNW_REG_IP, &address);
    const Translation *translation = interrupted_translation(address);
    const CodeCache *cache = jit_code_cache;
    say("  #%-2d 0x%012lx ", number, address);
    if (translation)
        say("php::%s [%s]\n", name_of(translation->job.func, name),
            translation->job.tier == TIER_OPTIMIZED ? "optimized" : "profiling");
    else if (cache && code_cache_contains(cache, (const void *)address))
        say("kiln_stubs\n");
    else if (unw_get_proc_name(cursor, name, sizeof name, &offset) == 0)
        say("%s+0x%lx\n", name, offset);
    else
        say("?\n");
}

static void say_native_frames(void *context)
{
    unw_cursor_t cursor;
    if (unw_init_local2(&cursor, context, UNW_INIT_SIGNAL_FRAME) < 0)
        return;
    say("Native frames:\n");
    int number = 0;
    do
        say_native_frame(&cursor, number);
    while (++number < MOST_FRAMES && interrupted_step(&cursor, number == 1));
}

static void say_php_frames(void *context)
{
    InterruptedCall calls[MOST_FRAMES];
    uint32_t count = interrupted_calls(context, calls, MOST_FRAMES);
    say(count ? "PHP frames:\n" : "No PHP frames.\n");
    for (uint32_t i = 0; i < count; i++) {
        char name[LONGEST_NAME];
        const FuncDecl *decl = calls[i].func->decl;
        say("  #%-2u %s [%s]", i, name_of(calls[i].func, name), call_tier_names[calls[i].tier]);
        if (decl->code)
            say(" %s", decl->unit->path->data);
        if (calls[i].line)
            say(":%u", calls[i].line);
        say("\n");
    }
}

/*
 * All signals are blocked meanwhile, so a fault in here ends the process at once. The PHP frames come last,
 * since they rest on more of what may be damaged.
 */
static void report_crash(int signal, siginfo_t *info, void *context)
{
    static atomic_flag is_reporting = ATOMIC_FLAG_INIT;
    enum { PATIENCE_SECONDS = 5 };
    if (atomic_flag_test_and_set(&is_reporting)) {
        sleep(PATIENCE_SECONDS);
    } else {
        say("kiln: crashed with SIG%s", sigabbrev_np(signal));
        if (info->si_code > 0)
            say(" at address %p", info->si_addr);
        say("\n");
        say_native_frames(context);
        say_php_frames(context);
    }
    sigaction(signal, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(signal);
}

static void free_stack(void *memory)
{
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    munmap(memory, REPORT_STACK_SIZE);
}

void crash_reports_start(void)
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    struct sigaction action = {.sa_sigaction = report_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK}, previous;
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        if (sigaction(signals[i], &action, &previous) == 0 && previous.sa_handler != SIG_DFL)
            sigaction(signals[i], &previous, NULL);
    }
    has_stack_key = pthread_key_create(&stack_key, free_stack) == 0;
}

void crash_reports_prepare_thread(void)
{
    static _Thread_local bool is_prepared;
    stack_t stack;
    if (is_prepared || !has_stack_key)
        return;
    is_prepared = true;
    if (sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE))
        return;
    void *memory = mmap(NULL, REPORT_STACK_SIZE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED)
        return;
    sigaltstack(&(stack_t){memory, 0, REPORT_STACK_SIZE}, NULL);
    pthread_setspecific(stack_key, memory);
}
