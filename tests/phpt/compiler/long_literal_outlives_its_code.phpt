--TEST--
A long literal stays interned after its code is freed, and LeakSanitizer does not take it for a leak
--FILE--
<?php
foreach (['a', 'b', 'a'] as $letter) {
    echo md5(eval("return '" . str_repeat($letter, 2000) . "';")), "\n";
}
--EXPECT--
7c1c566ab4cdb11ac8971191694e8bec
64c2bc01a62b32d9e99d2f595e9deafb
7c1c566ab4cdb11ac8971191694e8bec
