--TEST--
Refusing a short subject for a missing byte never loses a match
--FILE--
<?php
mt_srand(3);
$patterns = ['/ab/', '/ab/i', '/(?i)a.*Z$/', '/k.s/iu', '/a\x00/', '/ @/', '/(?<=a)b+z/', '/a(?=.*z)/', '/(?=a)b?a/', '/é.a/iu',
    '/a(*ACCEPT)z/', '/a|z/', '/\[.*\]/', '/a\Kb/', '/(?!z)a?b/', '/^a.*b/m'];
$pieces = ['a', 'b', 'A', 'B', 'z', 'Z', "\u{212A}", "\u{17F}", "\0", ' ', '@', '[', ']', 'É', "\n", '-------'];
$counts = array_fill(0, count($patterns), 0);
for ($i = 0; $i < 5000; $i++) {
    for ($subject = '', $n = mt_rand(0, 24); $n--;) {
        $subject .= $pieces[mt_rand(0, 15)];
    }
    foreach ($patterns as $index => $pattern) {
        $counts[$index] += preg_match_all($pattern, $subject);
    }
}
echo implode(' ', $counts), "\n";
--EXPECT--
203 895 332 156 224 197 11 1044 3692 325 3692 7412 779 203 3802 156
