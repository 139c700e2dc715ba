<?php
// Bad input may throw. Gives null then.
function attempt(callable $function, mixed ...$arguments): mixed
{
    try {
        return $function(...$arguments);
    } catch (Exception | ValueError | TypeError | ArgumentCountError | DateError) {
        return null;
    }
}
