/*
 * Signals. The handler in C only queues what it receives. The script's handlers run when it dispatches
 * them, at a tick, or, with pcntl_async_signals, at the next poll.
 *
 * Signals belong to the process, which is why only the command line has this extension.
 */
#include "vm/request/signals.h"
#include "ext/pcntl/pcntl.h"
#include "ext/pcntl/pcntl.stub.h"
#include "vm/builtin/call.h"
#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/request/output.h"
#include "vm/value/convert.h"

#include <errno.h>

enum { QUEUE_SIZE = 256, NANOSECONDS = 1000000000 };

typedef struct Signals {
    Value handlers[NSIG]; /* UNDEF while the script has set none */
    siginfo_t queue[QUEUE_SIZE];
    _Atomic uint32_t received, taken;
    _Atomic bool is_async;
    bool is_dispatching;
    Request *request;
} Signals;

static _Atomic(Signals *) receiver;

static void stop_receiving(void *state)
{
    receiver = NULL;
}

static RequestState signals_state = {.size = sizeof(Signals), .finish = stop_receiving};

static void receive(int number, siginfo_t *info, void *context)
{
    Signals *signals = receiver;
    if (!signals || signals->received - signals->taken == QUEUE_SIZE)
        return;
    signals->queue[signals->received % QUEUE_SIZE] = *info;
    signals->received++;
    if (signals->is_async)
        request_note_signal(signals->request);
}

Array *signal_describe(const siginfo_t *info)
{
    Array *facts = array_empty();
    int number = info->si_signo;
    array_set_field(&facts, "signo", value_int(number));
    array_set_field(&facts, "errno", value_int(info->si_errno));
    array_set_field(&facts, "code", value_int(info->si_code));
    if (number == SIGCHLD) {
        array_set_field(&facts, "status", value_int(info->si_status));
        array_set_field(&facts, "utime", value_int(info->si_utime));
        array_set_field(&facts, "stime", value_int(info->si_stime));
    }
    if (number == SIGCHLD || number == SIGUSR1 || number == SIGUSR2 || number >= SIGRTMIN) {
        array_set_field(&facts, "pid", value_int(info->si_pid));
        array_set_field(&facts, "uid", value_int(info->si_uid));
    } else if (number == SIGILL || number == SIGFPE || number == SIGSEGV || number == SIGBUS) {
        array_set_field(&facts, "addr", value_float((double)(uintptr_t)info->si_addr));
    } else if (number == SIGPOLL) {
        array_set_field(&facts, "band", value_int(info->si_band));
        array_set_field(&facts, "fd", value_int(info->si_fd));
    }
    return facts;
}

static void call_handler(Value handler, const siginfo_t *info)
{
    Callable callable;
    if (handler.type <= TYPE_INT || !callable_resolve(&callable, handler, NULL))
        return;
    Value args[] = {value_int(info->si_signo), value_array(signal_describe(info))};
    value_release(callable_call(&callable, args, COUNT_OF(args)));
    callable_release(&callable);
}

static void dispatch(void)
{
    Signals *signals = request_state(&signals_state);
    if (signals->is_dispatching)
        return;
    signals->is_dispatching = true;
    for (uint32_t end = signals->received; signals->taken != end && !exception_pending();) {
        siginfo_t info = signals->queue[signals->taken % QUEUE_SIZE];
        signals->taken++;
        call_handler(signals->handlers[info.si_signo], &info);
    }
    signals->is_dispatching = false;
    if (signals->is_async && signals->taken != signals->received)
        request_note_signal(request);
}

Value php_pcntl_signal_dispatch(void)
{
    dispatch();
    return value_bool(true);
}

Value php_pcntl_async_signals(Value enable)
{
    Signals *signals = request_state(&signals_state);
    bool was_async = signals->is_async;
    if (enable.type == TYPE_BOOL)
        signals->is_async = enable.integer;
    return value_bool(was_async);
}

static bool check_handler(Value handler)
{
    if (handler.type == TYPE_INT && handler.integer != (intptr_t)SIG_DFL &&
        handler.integer != (intptr_t)SIG_IGN)
        throw_argument_value_error(2, "must be either SIG_DFL or SIG_IGN when an integer value is given");
    else if (handler.type != TYPE_INT && !value_is_callable(handler) && !exception_pending())
        throw_argument_type_error(2, "must be of type callable|int, %s given", value_name(handler));
    return !exception_pending();
}

Value php_pcntl_signal(int64_t number, Value handler, bool restart_syscalls)
{
    if (number < 1)
        return throw_argument_value_error(1, "must be greater than or equal to 1");
    if (number >= NSIG)
        return throw_argument_value_error(1, "must be less than %d", NSIG);
    if (!check_handler(handler))
        return value_thrown();
    Signals *signals = request_state(&signals_state);
    signals->request = request;
    receiver = signals;
    request_set_signal_dispatcher(dispatch);
    /* An alarm is meant to interrupt, unless the script says otherwise. */
    bool restarts = restart_syscalls && (number != SIGALRM || builtin_argument_count() > 2);
    struct sigaction action = {.sa_sigaction = receive, .sa_flags = SA_SIGINFO | (restarts ? SA_RESTART : 0)};
    if (handler.type == TYPE_INT)
        action = (struct sigaction){.sa_handler = handler.integer ? SIG_IGN : SIG_DFL};
    sigfillset(&action.sa_mask);
    if (sigaction((int)number, &action, NULL) != 0)
        raise_fatal("Error installing signal handler for %d", (int)number);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, (int)number);
    place_replace(&signals->handlers[number], value_retain(handler));
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    return value_bool(true);
}

Value php_pcntl_signal_get_handler(int64_t number)
{
    if (number < 1 || number >= NSIG)
        return throw_argument_value_error(1, "must be between 1 and %d", NSIG - 1);
    Value handler = ((Signals *)request_state(&signals_state))->handlers[number];
    return handler.type == TYPE_UNDEF ? value_int((intptr_t)SIG_DFL) : value_retain(handler);
}

static bool read_signal_set(sigset_t *set, const Array *numbers, uint32_t position, bool may_be_empty)
{
    sigemptyset(set);
    if (!array_count(numbers) && !may_be_empty)
        throw_empty_argument(position);
    array_each(entry, numbers) {
        Value given = entry_value(entry);
        Value number = given.type == TYPE_STRING ? numeric_value(string_span(given.string)) : given;
        if (number.type < TYPE_NULL || number.type > TYPE_FLOAT)
            throw_argument_type_error(position, "signals must be of type int, %s given", value_name(given));
        else if (value_to_int(number) < 1 || value_to_int(number) >= NSIG)
            throw_argument_value_error(position, "signals must be between 1 and %d", NSIG - 1);
        if (exception_pending())
            break;
        sigaddset(set, (int)value_to_int(number));
    }
    return !exception_pending();
}

Value php_pcntl_sigprocmask(int64_t mode, Array *numbers, Value *old_signals)
{
    if (mode != SIG_BLOCK && mode != SIG_UNBLOCK && mode != SIG_SETMASK)
        return throw_argument_value_error(1, "must be one of SIG_BLOCK, SIG_UNBLOCK, or SIG_SETMASK");
    sigset_t set, old;
    if (!read_signal_set(&set, numbers, 2, mode == SIG_SETMASK))
        return value_thrown();
    pthread_sigmask((int)mode, &set, &old);
    Array *blocked = array_empty();
    for (int number = 1; number < NSIG && old_signals; number++) {
        if (sigismember(&old, number) == 1)
            array_append(&blocked, value_int(number));
    }
    return value_bool((!old_signals || place_assign(old_signals, value_array(blocked))) && request_poll());
}

static Value wait_for_signal(const sigset_t *set, Value *info_place, const struct timespec *patience)
{
    output_sync();
    siginfo_t info;
    int number = sigtimedwait(set, &info, patience);
    if (number < 0 && errno != EINTR && errno != EAGAIN)
        builtin_warning("%s", strerror(pcntl_note_error()));
    if (number > 0 && info_place)
        place_assign(info_place, value_array(signal_describe(&info)));
    return number < 0 ? value_bool(false) : value_int(number);
}

Value php_pcntl_sigwaitinfo(Array *numbers, Value *info)
{
    sigset_t set;
    return read_signal_set(&set, numbers, 1, false) ? wait_for_signal(&set, info, NULL) : value_thrown();
}

Value php_pcntl_sigtimedwait(Array *numbers, Value *info, int64_t seconds, int64_t nanoseconds)
{
    sigset_t set;
    if (!read_signal_set(&set, numbers, 1, false))
        return value_thrown();
    if (seconds < 0)
        return throw_negative_argument(3);
    if (nanoseconds < 0 || nanoseconds >= NANOSECONDS)
        return throw_argument_value_error(4, "must be between 0 and 1e9");
    if (!seconds && !nanoseconds)
        return throw_value_error(
            "pcntl_sigtimedwait(): At least one of argument #3 ($seconds) or argument #4 "
            "($nanoseconds) must be greater than 0");
    return wait_for_signal(&set, info, &(struct timespec){seconds, nanoseconds});
}
