--TEST--
Output buffers nest, chunk and keep their permissions
--FILE--
<?php
ob_start(fn($text, $phase) => "[$phase:$text]", 4);
echo 'ab'; echo 'cde'; echo 'f';
ob_start();
echo 'dropped'; ob_clean(); echo 'kept';
$level = ob_get_level();
$inner = ob_get_clean();
ob_flush();
ob_end_flush();
echo "\n$level $inner\n";
ob_start(fn() => false);
echo "passed through\n";
ob_end_flush();
var_dump(ob_get_clean(), ob_end_clean());
ob_start(null, 0, PHP_OUTPUT_HANDLER_CLEANABLE);
var_dump(ob_end_clean());
--EXPECTF--
[1:abcde][4:f][8:]
2 kept
passed through

Notice: ob_end_clean(): Failed to delete buffer. No buffer to delete in %s on line 14
bool(false)
bool(false)

Notice: ob_end_clean(): Failed to discard buffer of default output handler (0) in %s on line 16
bool(false)
