--TEST--
stream_select and proc_open get descriptors from php://temp and from wrappers written in PHP
--FILE--
<?php
require __DIR__ . '/../scratch.inc';
set_error_handler(function ($level, $message) {
    echo $message, "\n";
});

class Bare
{
    public $context;

    public function stream_open(): bool
    {
        return true;
    }
}

class Proxy extends Bare
{
    public static $inner;

    public function stream_cast(int $purpose)
    {
        return self::$inner;
    }
}

function select(...$streams): array
{
    stream_select($streams, $write, $except, 0);
    return array_keys($streams);
}

function child_reads($input): string
{
    $child = proc_open('cat', [$input, ['pipe', 'w']], $pipes);
    $text = stream_get_contents($pipes[1]);
    proc_close($child);
    return $text;
}

stream_wrapper_register('bare', Bare::class);
stream_wrapper_register('proxy', Proxy::class);
[$near, $far] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
$proxy = fopen('proxy://', 'r');

Proxy::$inner = $near;
attempt(fn () => select($proxy), fn () => fwrite($far, 'sent'), fn () => select($far, $proxy));
fclose($far);
attempt(fn () => child_reads($proxy));

$temp = fopen('php://temp', 'w+');
fwrite($temp, 'kept in memory');
fseek($temp, 5);
attempt(fn () => select($temp), fn () => fread($temp, 3), fn () => rewind($temp), fn () => child_reads($temp));

foreach ([false, 'text', $proxy, fopen('php://memory', 'r')] as Proxy::$inner) {
    attempt(fn () => proc_open('true', [$proxy], $pipes));
}
attempt(
    fn () => proc_open('true', [fopen('bare://', 'r')], $pipes),
    fn () => select($temp, $far),
    fn () => stream_bucket_new($far, ''),
);
?>
--EXPECT--
[]
4
[1]
"sent"
[0]
"in "
true
"kept in memory"
proc_open(): Cannot represent a stream of type user-space as a File Descriptor
false
TypeError: proc_open(): supplied argument is not a valid stream resource
proc_open(): Proxy::stream_cast must not return itself
proc_open(): Cannot represent a stream of type user-space as a File Descriptor
false
proc_open(): Cannot represent a stream of type MEMORY as a File Descriptor
proc_open(): Cannot represent a stream of type user-space as a File Descriptor
false
proc_open(): Bare::stream_cast is not implemented!
proc_open(): Cannot represent a stream of type user-space as a File Descriptor
false
TypeError: stream_select(): supplied resource is not a valid stream resource
TypeError: stream_bucket_new(): Argument #1 ($stream) must be an open stream resource
