--TEST--
A constant that needs itself is an error, however often it is tried
--FILE--
<?php
class Ring {
    const FIRST = [self::SECOND];
    const SECOND = [self::FIRST];
}
for ($i = 0; $i < 400; $i++) {
    try { Ring::FIRST; } catch (Error $error) { $messages[$error->getMessage()] = true; }
}
echo implode("\n", array_keys($messages)), "\n";
--EXPECT--
Cannot declare self-referencing constant self::SECOND
