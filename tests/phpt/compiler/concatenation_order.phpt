--TEST--
Each part is converted before the next is evaluated
--FILE--
<?php
class S { function __construct(public $n) {} function __toString() { echo "str$this->n "; return "<$this->n>"; } }
function make($n) { echo "make$n "; return new S($n); }
function last() { echo "last "; return '.'; }
echo make(1) . make(2) . make(3) . last(), "\n";
$s = new S(4); $f = 'last';
echo "$s{$f()}$s", "\n";
--EXPECT--
make1 make2 str1 str2 make3 str3 last <1><2><3>.
str4 last str4 <4>.<4>
