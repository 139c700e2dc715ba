<?php
require __DIR__ . '/../scratch.inc';

/** Runs the engine, and prints its output and exit status. */
function run(array $arguments, string $input = '', array $environment = []): void
{
    $process = proc_open([PHP_BINARY, ...$arguments], [['pipe', 'r'], ['pipe', 'w'], ['redirect', 1]], $pipes, null, $environment);
    @fwrite($pipes[0], $input);
    fclose($pipes[0]);
    echo stream_get_contents($pipes[1]), '[', proc_close($process), "]\n";
}
