--TEST--
Forked processes compile different code without disturbing each other
--FILE--
<?php
function total(array $values): int|float|string
{
    $sum = 0;
    for ($round = 0; $round < 300; $round++) {
        foreach ($values as $value) {
            $sum += $value;
        }
    }
    return $sum;
}
echo total(range(1, 1000)), "\n";
$children = [];
foreach ([0.5, '2', true] as $number => $value) {
    if (!$children[] = pcntl_fork()) {
        $work = eval("return function () { for (\$i = \$n = 0; \$i < 300000; \$i++) \$n += $number; return \$n; };");
        exit(total(array_fill(0, 1000, $value)) == 300000 * $value && $work() === 300000 * $number ? 10 + $number : 1);
    }
    total(range(1, 100));
}
foreach ($children as $child) {
    pcntl_waitpid($child, $status, 0, $usage);
    echo pcntl_wexitstatus($status), ' ', count($usage), ' ', total(range(1, 1000)), "\n";
}
if (!$child = pcntl_fork()) {
    var_dump(posix_setsid() === getmypid(), posix_setrlimit(POSIX_RLIMIT_CORE, 0, 0), posix_getrlimit(POSIX_RLIMIT_CORE), count(posix_getrlimit()));
    chdir('/usr');
    putenv('NAME=value');
    pcntl_exec('/bin/sh', ['-c', 'echo $NAME; pwd; exit 4']);
}
pcntl_waitid(P_PID, $child, $info);
var_dump($info['status'], posix_sysconf(POSIX_SC_PAGESIZE) >= 4096, posix_pathconf('/', POSIX_PC_PATH_MAX), posix_ctermid(), posix_eaccess('/'));
--EXPECT--
150150000
10 17 150150000
11 17 150150000
12 17 150150000
bool(true)
bool(true)
array(2) {
  [0]=>
  int(0)
  [1]=>
  int(0)
}
int(20)
value
/usr
int(4)
bool(true)
int(4096)
string(8) "/dev/tty"
bool(true)
