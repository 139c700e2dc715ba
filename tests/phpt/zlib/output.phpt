--TEST--
Output is compressed for a client that accepts it
--FILE--
<?php
require __DIR__ . '/../scratch.inc';
function respond(string $accepted, string $code, string ...$options): void
{
    $process = proc_open([PHP_BINARY, '-n', ...$options, '-r', "\$_SERVER; $code"], [1 => ['pipe', 'w']], $pipes, null, ['HTTP_ACCEPT_ENCODING' => $accepted]);
    $output = stream_get_contents($pipes[1]);
    echo bin2hex(substr($output, 0, 2)), ' ', @zlib_decode($output) ?: $output, "\n";
}
respond('gzip, deflate', 'ob_start("ob_gzhandler"); echo "gone"; ob_clean(); echo "one "; ob_flush(); echo "two";');
respond('deflate', 'ob_start("ob_gzhandler"); echo "one";');
respond('br', 'ob_start("ob_gzhandler"); echo "one";');
respond('gzip', 'ob_start("ob_gzhandler"); echo "gone"; ob_end_clean(); echo "one";');
respond('gzip', 'echo zlib_get_coding_type(), " ", ob_list_handlers()[0];', '-dzlib.output_compression=On');
respond('gzip', 'ini_set("zlib.output_compression", "1"); echo "one";');
respond('gzip', 'ini_set("zlib.output_compression", "0"); echo "one";', '-dzlib.output_compression=On');
respond('gzip', 'echo "one"; ini_set("zlib.output_compression", "1");');
--EXPECT--
1f8b one two
789c one
6f6e one
6f6e one
1f8b gzip zlib output compression
1f8b one
6f6e one
6f6e one
Warning: ini_set(): Cannot change zlib.output_compression - headers already sent in Command line code on line 1
