--TEST--
The type that strtr wants second depends on whether a third argument follows
--FILE--
<?php
set_error_handler(function (int $level, string $message) {
    echo $message, "\n";
});

$word = new class {
    public function __toString(): string
    {
        return 'b';
    }
};
foreach ([1, true, null, 'a', ['a' => 'z'], STDIN, new stdClass(), $word] as $from) {
    foreach ([fn () => strtr('ab1', $from), fn () => strtr('ab1', $from, '-')] as $call) {
        try {
            echo $call(), "\n";
        } catch (TypeError $e) {
            echo $e->getMessage(), "\n";
        }
    }
}
try {
    eval('declare(strict_types=1); strtr("ab1", 1, "-");');
} catch (TypeError $e) {
    echo $e->getMessage(), "\n";
}
--EXPECT--
strtr(): Argument #2 ($from) must be of type array, int given
ab-
strtr(): Argument #2 ($from) must be of type array, true given
ab-
strtr(): Argument #2 ($from) must be of type array, null given
strtr(): Passing null to parameter #2 ($from) of type array|string is deprecated
ab1
strtr(): Argument #2 ($from) must be of type array, string given
-b1
zb1
strtr(): Argument #2 ($from) must be of type string, array given
strtr(): Argument #2 ($from) must be of type array, resource given
strtr(): Argument #2 ($from) must be of type string, resource given
strtr(): Argument #2 ($from) must be of type array, stdClass given
strtr(): Argument #2 ($from) must be of type string, stdClass given
strtr(): Argument #2 ($from) must be of type array, class@anonymous given
a-1
strtr(): Argument #2 ($from) must be of type string, int given
