--TEST--
A builtin class lists inherited constants first, and a class written in PHP last
--FILE--
<?php
class Tree extends RecursiveArrayIterator
{
    const OWN = 1;
}
foreach ([RecursiveArrayIterator::class, RecursiveRegexIterator::class, Tree::class] as $class) {
    echo implode(' ', array_keys(new ReflectionClass($class)->getConstants())), "\n";
}
--EXPECT--
STD_PROP_LIST ARRAY_AS_PROPS CHILD_ARRAYS_ONLY
USE_KEY INVERT_MATCH MATCH GET_MATCH ALL_MATCHES SPLIT REPLACE
OWN STD_PROP_LIST ARRAY_AS_PROPS CHILD_ARRAYS_ONLY
