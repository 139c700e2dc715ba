--TEST--
Compiled constant expressions notice a constant that needs itself
--FILE--
<?php
class Loop { const A = [self::B]; const B = [self::A]; }
for ($i = 0, $messages = []; $i < 500; $i++) {
    try {
        Loop::A;
    } catch (Error $error) {
        $messages[$error->getMessage()] = true;
    }
}
echo implode("\n", array_keys($messages));
--EXPECTF--
Cannot declare self-referencing constant self::B
