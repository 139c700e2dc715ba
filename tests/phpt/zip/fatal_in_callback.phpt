--TEST--
A fatal error in a callback ends the request once libzip has returned, and leaves no file behind
--FILE--
<?php
$directory = sys_get_temp_dir() . '/zip-fatal-' . getmypid();
mkdir($directory);
register_shutdown_function(fn() => var_dump(rmdir($directory)));
$zip = new ZipArchive;
$zip->open("$directory/a.zip", ZipArchive::CREATE);
$zip->addFromString('a', str_repeat('text', 100000));
$zip->registerCancelCallback(function () {
    static $calls = 0;
    return ++$calls < 2 ? 0 : eval('class int {}');
});
$zip->close();
echo "not reached\n";
--EXPECTF--
Fatal error: Cannot use "int" as a class name as it is reserved in %a
bool(true)
