--TEST--
rename loses no entry, mkdir checks its name, and a changed file stays compressed
--INI--
phar.readonly=0
--FILE--
<?php
require __DIR__ . '/../scratch.inc';
$url = 'phar://' . SCRATCH . '/a.phar';
$phar = new Phar(SCRATCH . '/a.phar');
$read = fn (string ...$names) => array_map(fn ($name) => @file_get_contents("$url/$name"), $names);
$phar['a/x'] = 'outer';
$phar['a/b/x'] = 'inner';
$phar['c/c/c/x'] = 'inner';
$phar['c/c/x'] = 'outer';
$phar['packed'] = 'hello';
$phar['packed']->compress(Phar::GZ);
attempt(
    fn () => [rename("$url/a", "$url/a/b"), $read('a/x', 'a/b/x', 'a/b/b/x')],
    fn () => [rename("$url/c/c", "$url/c"), $read('c/x', 'c/c/x', 'c/c/c/x')],
    fn () => [@mkdir("$url/.phar/inside"), @mkdir("$url/a*b")],
    function () use ($url, $phar) {
        $file = fopen("$url/packed", 'r+');
        fwrite($file, 'j');
        fclose($file);
        return [$phar['packed']->isCompressed(), $phar['packed']->getContent()];
    },
);
--EXPECT--
[true,[false,"outer","inner"]]
[true,["outer","inner",false]]
[false,false]
[true,"jello"]
