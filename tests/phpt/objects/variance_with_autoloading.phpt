--TEST--
Signatures are checked against classes that are still being declared
--FILE--
<?php
spl_autoload_register(function ($name) {
    echo "load $name\n";
    if ($name === 'Node') { class Node { function next(): Branch { return new Leaf; } } }
    if ($name === 'Branch') { class Branch extends Node { function next(): Leaf { return new Leaf; } } }
    if ($name === 'Leaf') { class Leaf extends Branch { function next(): Tip { return new Tip; } } }
    if ($name === 'Tip') { class Tip extends Leaf {} }
});
var_dump((new Leaf)->next());
--EXPECT--
load Leaf
load Branch
load Node
load Tip
object(Tip)#3 (0) {
}
