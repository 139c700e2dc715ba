--TEST--
Sorting and escaping for the shell follow the locale that setlocale chose
--FILE--
<?php
require __DIR__ . '/../scratch.inc';

foreach (['C.UTF-8', 'C'] as $locale) {
    setlocale(LC_CTYPE, $locale);
    echo rawurlencode(escapeshellarg("a'\xFFé\xC3")), ' ', rawurlencode(escapeshellcmd("\xA9;é'\xFF'\"")), "\n";
}

// A locale of three letters, which go backwards.
file_put_contents('letters', "CHARMAP\n<U0061> \\x61\n<U0062> \\x62\n<U0063> \\x63\nEND CHARMAP\n");
file_put_contents('rules', "LC_COLLATE\norder_start forward\n<U0063>\n<U0062>\n<U0061>\norder_end\nEND LC_COLLATE\n");
exec('localedef -c -f ./letters -i ./rules ./backwards 2>&1');
file_put_contents('child.php', <<<'CODE'
    <?php
    foreach (['C', 'backwards'] as $locale) {
        $words = ['b', 'c', 'a'];
        echo setlocale(LC_COLLATE, $locale), ': ';
        sort($words, SORT_LOCALE_STRING);
        echo implode(' ', $words), "\n";
    }
    CODE);
// The C library's newlocale leaks its copy of LOCPATH.
passthru('ASAN_OPTIONS=detect_leaks=0 LOCPATH=' . SCRATCH . ' ' . escapeshellarg(PHP_BINARY) . ' child.php');
?>
--EXPECT--
%27a%27%5C%27%27%C3%A9%27 %5C%3B%C3%A9%27%27%5C%22
%27a%27%5C%27%27%27 %5C%3B%27%27%5C%22
C: a b c
backwards: c b a
