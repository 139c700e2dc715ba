--TEST--
Code that runs during an operation cannot close the stream under it
--FILE--
<?php
require __DIR__ . '/../scratch.inc';

function close_all(): void
{
    $streams = array_filter(get_resources('stream'), fn ($stream) => (int) $stream > 3);
    echo 'closed ', count(array_filter($streams, fn ($stream) => @fclose($stream))), "\n";
}

class Closer
{
    public function __toString()
    {
        return 'x';
    }

    public function __destruct()
    {
        close_all();
    }
}

class Odd
{
    public static string $method = '';
    public $context;

    public function __call($name, $arguments)
    {
        if ($name !== self::$method) {
            return ['stream_read' => 'abc', 'stream_tell' => 0, 'stream_write' => 1, 'stream_seek' => false][$name] ?? true;
        }
        return $name === 'stream_stat' ? ['size' => new stdClass()] : new Closer();
    }
}

stream_wrapper_register('odd', Odd::class);
set_error_handler(fn ($level) => error_reporting() & $level ? close_all() : null);

echo "-- an answer is converted or destroyed\n";
$uses = [
    'stream_seek' => fn ($stream) => fseek($stream, 5),
    'stream_eof' => fn ($stream) => stream_get_meta_data($stream)['eof'],
    'stream_stat' => stream_get_contents(...),
];
foreach ($uses as Odd::$method => $use) {
    $stream = fopen('odd://', 'r+');
    attempt(fn () => $use($stream), fn () => fclose($stream));
}

echo "-- the stream is a builtin's own\n";
Odd::$method = '';
attempt(
    fn () => file_put_contents('file', [[], 'b']),
    fn () => file_get_contents('odd://', offset: -5),
    fn () => file_get_contents('php://filter/read=unknown|string.rot13/resource=data:,a'),
    fn () => proc_open('true', [['file', 'php://memory', 'r']], $pipes),
    fn () => copy('file', 'missing/file'),
);
?>
--EXPECT--
-- an answer is converted or destroyed
closed 0
0
true
closed 0
true
true
closed 0
"abc"
true
-- the stream is a builtin's own
closed 0
6
closed 0
false
closed 0
closed 0
"n"
closed 0
false
closed 0
false
