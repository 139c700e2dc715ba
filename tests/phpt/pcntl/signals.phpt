--TEST--
Signal handlers run on request, at ticks, or at once
--FILE--
<?php
require __DIR__ . '/../scratch.inc';
$handler = function (int $number, array $info) {
    echo "signal $number ", implode(',', array_keys($info)), "\n";
};
pcntl_signal(SIGUSR1, $handler);
posix_kill(getmypid(), SIGUSR1);
echo "queued\n";
pcntl_signal_dispatch();
declare(ticks=1) {
    posix_kill(getmypid(), SIGUSR1);
    echo "ticked\n";
}
pcntl_async_signals(true);
posix_kill(getmypid(), SIGUSR1);
echo "at once\n";
pcntl_signal(SIGUSR2, fn () => throw new Exception('from the handler'));
attempt(
    fn () => posix_kill(getmypid(), SIGUSR2),
    fn () => [pcntl_signal_get_handler(SIGUSR1) === $handler, pcntl_signal_get_handler(SIGHUP), pcntl_async_signals()],
    fn () => [pcntl_sigprocmask(SIG_BLOCK, [SIGUSR1]), posix_kill(getmypid(), SIGUSR1), pcntl_sigwaitinfo([SIGUSR1], $info), $info['pid'] === getmypid()],
    fn () => [pcntl_sigtimedwait([SIGUSR1], $info, 0, 1), pcntl_sigprocmask(SIG_SETMASK, [], $old), $old],
    fn () => pcntl_signal(0, SIG_IGN),
    fn () => pcntl_signal(99, SIG_IGN),
    fn () => pcntl_signal(SIGHUP, 7),
    fn () => pcntl_signal(SIGHUP, 'missing'),
    fn () => pcntl_signal_get_handler(0),
    fn () => pcntl_sigprocmask(9, [1]),
    fn () => pcntl_sigprocmask(SIG_BLOCK, []),
    fn () => pcntl_sigprocmask(SIG_BLOCK, ['a']),
    fn () => pcntl_sigprocmask(SIG_BLOCK, [0]),
    fn () => pcntl_sigtimedwait([SIGHUP]),
    fn () => pcntl_getpriority(null, 99),
    fn () => pcntl_setcpuaffinity(null, []),
    fn () => pcntl_exec('/none'),
    fn () => [pcntl_waitpid(-1, $status), pcntl_errno() === PCNTL_ECHILD, pcntl_strerror(PCNTL_EINTR)],
);

// A compiled loop must see what a handler changes.
class Worker
{
    public static bool $stops = false;
    public bool $isDone = false;

    public function spin(): void
    {
        for ($i = 0; !$this->isDone; $i++);
        for ($i = 0; !self::$stops; $i++);
    }
}
$worker = new Worker();
pcntl_signal(SIGUSR1, fn () => $worker->isDone ? Worker::$stops = true : $worker->isDone = true);
$parent = getmypid();
if (!$child = pcntl_fork()) {
    while (usleep(50000) ?? posix_kill($parent, SIGUSR1));
    exit;
}
$worker->spin();
pcntl_signal(SIGUSR1, SIG_IGN);
posix_kill($child, SIGKILL);
attempt(fn () => [pcntl_wait($status) === $child, pcntl_wifsignaled($status), pcntl_wtermsig($status)]);
--EXPECTF--
queued
signal 10 signo,errno,code,pid,uid
signal 10 signo,errno,code,pid,uid
ticked
signal 10 signo,errno,code,pid,uid
at once
Exception: from the handler
[true,0,true]
[true,true,10,true]
[false,true,[10]]
ValueError: pcntl_signal(): Argument #1 ($signal) must be greater than or equal to 1
ValueError: pcntl_signal(): Argument #1 ($signal) must be less than 65
ValueError: pcntl_signal(): Argument #2 ($handler) must be either SIG_DFL or SIG_IGN when an integer value is given
TypeError: pcntl_signal(): Argument #2 ($handler) must be of type callable|int, string given
ValueError: pcntl_signal_get_handler(): Argument #1 ($signal) must be between 1 and 64
ValueError: pcntl_sigprocmask(): Argument #1 ($mode) must be one of SIG_BLOCK, SIG_UNBLOCK, or SIG_SETMASK
ValueError: pcntl_sigprocmask(): Argument #2 ($signals) must not be empty
TypeError: pcntl_sigprocmask(): Argument #2 ($signals) signals must be of type int, string given
ValueError: pcntl_sigprocmask(): Argument #2 ($signals) signals must be between 1 and 64
ValueError: pcntl_sigtimedwait(): At least one of argument #3 ($seconds) or argument #4 ($nanoseconds) must be greater than 0
ValueError: pcntl_getpriority(): Argument #2 ($mode) must be one of PRIO_PGRP, PRIO_USER, or PRIO_PROCESS
ValueError: pcntl_setcpuaffinity(): Argument #2 ($cpu_ids) must not be empty

Warning: pcntl_exec(): Error has occurred: (errno 2) No such file or directory in %s on line %d
false
[-1,true,"Interrupted system call"]
[true,true,9]
