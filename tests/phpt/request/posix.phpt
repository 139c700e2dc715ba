--TEST--
posix functions agree with the system's commands, and keep the last error
--FILE--
<?php
$dir = tempnam(sys_get_temp_dir(), 'kiln');
unlink($dir);
mkdir($dir);
chdir($dir);

var_dump(
    posix_geteuid() === (int) shell_exec('id -u'),
    posix_getpid() === (int) shell_exec('echo $PPID'),
    posix_getpwnam('root')['uid'],
    posix_getgrgid(0)['name'],
    posix_uname()['machine'] === php_uname('m'),
    posix_kill(posix_getpid(), 0),
    posix_mkfifo('pipe', 0600) ? filetype('pipe') : null,
    posix_isatty(tmpfile()),
    posix_access('missing'),
    posix_strerror(posix_get_last_error()),
);
unlink('pipe');
rmdir($dir);
--EXPECT--
bool(true)
bool(true)
int(0)
string(4) "root"
bool(true)
bool(true)
string(4) "fifo"
bool(false)
bool(false)
string(25) "No such file or directory"
