--TEST--
Answers about paths are kept after many questions, and must follow every change at once.
--FILE--
<?php
$top = realpath(sys_get_temp_dir()) . '/watched' . getmypid();
mkdir($top);
for ($i = 0; $i < 50001; $i++)
    file_exists($top);
$names = ['a', 'b', 'a/a', 'a/b', 'b/a', 'a/a/a', 'b/a/b'];
$asked = [...$names, 'a/', 'a/.', 'a/../b', 'b//a', 'a/a/../b', 'a/b/'];
mt_srand(7);
$wrong = $found = 0;
for ($round = 0; $round < 3000; $round++) {
    [$x, $y] = ["$top/" . $names[mt_rand(0, 6)], "$top/" . $names[mt_rand(0, 6)]];
    match (mt_rand(0, 7)) {
        0, 1 => @mkdir($x),
        2 => @touch($x),
        3 => @unlink($x),
        4 => @rmdir($x),
        5 => @rename($x, $y),
        6 => mt_rand(0, 3) ? @unlink($x) : @symlink($y, $x),
        7 => $round % 50 ? null : exec('rm -rf ' . escapeshellarg($x)),
    };
    foreach ($asked as $name) {
        clearstatcache();
        $answers = [file_exists("$top/$name"), is_file("$top/$name"), is_dir("$top/$name")];
        $type = @fileperms("$top/$name") & 0170000;
        $wrong += $answers !== [$type != 0, $type == 0100000, $type == 0040000];
        $found += $answers[0];
    }
}
exec('rm -rf ' . escapeshellarg($top));
var_dump($wrong, $found > 3000, file_exists($top));
--EXPECT--
int(0)
bool(true)
bool(false)
