--TEST--
A call that has found the global function keeps it when the namespace gets its own
--FILE--
<?php
namespace App;

function early() { return strrev('ab'); }
function late() { return strrev('ab'); }
function around() {
    $seen = [];
    for ($i = 0; $i < 1000; $i++) {
        $seen[ucfirst('ab')] = true;
        if ($i == 900) eval('namespace App; function ucfirst($s) { return "own"; }');
    }
    return implode(',', array_keys($seen)) . ' ' . ucfirst('ab');
}
for ($i = 0; $i < 400; $i++) early();
eval('namespace App; function strrev($s) { return "own"; }');
for ($i = 0; $i < 400; $i++) $results[early() . ' ' . late()] = true;
echo implode(',', array_keys($results)), "\n", around(), "\n";
--EXPECT--
ba own
Ab own
