--TEST--
The handler of a compile-time deprecation in a file finds what that file declares
--FILE--
<?php
require __DIR__ . '/../scratch.inc';
set_error_handler(function ($level, $message) {
    echo strtok($message, ' '), ' ', json_encode([class_exists('Late', false), function_exists('late')]), "\n";
});
eval('class Evaluated { function f(int $x = null) {} }');
file_put_contents('late.php', '<?php class Late { function f(int $x = null) {} } function late(int $y = null) {} echo "runs\n";');
require 'late.php';
--EXPECT--
Evaluated::f(): [false,false]
Late::f(): [true,true]
late(): [true,true]
runs
