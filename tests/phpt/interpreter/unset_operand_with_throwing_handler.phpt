--TEST--
Some operators refuse an unset variable even after the handler of its warning has thrown
--FILE--
<?php
set_error_handler(fn($level, $message) => throw new ErrorException($message));
$uses = [
    fn() => count($u), fn() => sizeof($u), fn() => get_class($u), fn() => $u::class, fn() => [...$u],
    fn() => max(...$u), fn() => strlen($u), fn() => count($u, 1), fn() => count($uses ?? $u), fn() => trim($u),
];
foreach ($uses as $use) {
    try {
        $use();
    } catch (Throwable $error) {
        for (; $error; $error = $error->getPrevious())
            echo $error::class, ': ', $error->getMessage(), $error->getPrevious() ? ' after ' : "\n";
    }
}
--EXPECT--
TypeError: count(): Argument #1 ($value) must be of type Countable|array, null given after ErrorException: Undefined variable $u
TypeError: sizeof(): Argument #1 ($value) must be of type Countable|array, null given after ErrorException: Undefined variable $u
TypeError: get_class(): Argument #1 ($object) must be of type object, null given after ErrorException: Undefined variable $u
TypeError: Cannot use "::class" on null after ErrorException: Undefined variable $u
Error: Only arrays and Traversables can be unpacked, null given after ErrorException: Undefined variable $u
TypeError: Only arrays and Traversables can be unpacked, null given after ErrorException: Undefined variable $u
ErrorException: Undefined variable $u
ErrorException: Undefined variable $u
ErrorException: Undefined variable $u
ErrorException: Undefined variable $u
