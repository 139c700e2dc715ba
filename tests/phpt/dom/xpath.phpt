--TEST--
DOMXPath, with functions in PHP
--FILE--
<?php
function attempt(callable $f): void
{
    try {
        echo json_encode($f(), JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE), "\n";
    } catch (Throwable $e) {
        echo get_class($e), ": ", $e->getMessage(), "\n";
    }
}
$d = new DOMDocument;
$d->loadXML('<r xmlns:p="urn:p"><p:i n="1">a</p:i><p:i n="2">b</p:i></r>');
$x = new DOMXPath($d);
attempt(fn() => [$x->evaluate('sum(//@n)'), $x->evaluate('string(p:i[2])'), $x->evaluate('1 = 2'), $x->query('1')->length]);
attempt(fn() => array_map(fn($n) => [$n->nodeName, $n->nodeValue, $n->parentNode->nodeName], iterator_to_array($x->query('/r/namespace::*'))));
attempt(fn() => [@$x->query('p:i', null, false), @$x->query('//[')]);
$x->registerNodeNamespaces = false;
attempt(fn() => [@$x->query('p:i'), $x->query('p:i', null, true)->length, $x->document === $d]);
$x->registerNamespace('php', 'http://php.net/xpath');
$x->registerNamespace('my', 'urn:my');
attempt(fn() => $x->evaluate('php:function("strtoupper", "a")'));
$x->registerPhpFunctions(['strtoupper', 'first' => fn(array $nodes) => $nodes[0]]);
attempt(fn() => $x->evaluate('php:functionString("strtoupper", /r/*)'));
attempt(fn() => $x->evaluate('string(php:function("first", /r/*)/@n)'));
attempt(fn() => $x->evaluate('php:function("strrev", "a")'));
$x->registerPhpFunctions();
attempt(fn() => $x->evaluate('php:function("nothing")'));
$x->registerPhpFunctionNS('urn:my', 'twice', fn($n) => $x->evaluate("$n * 2"));
$x->registerPhpFunctionNS('urn:my', 'fail', fn() => throw new Exception('from a function'));
attempt(fn() => $x->evaluate('my:twice(21)'));
attempt(fn() => $x->query('//*[my:fail()]'));
attempt(fn() => $x->query('.', new DOMDocument));
attempt(fn() => array_map(DOMXPath::quote(...), ['a', "a'b", "'a\"b'"]));
--EXPECT--
[3,"b",false,0]
[["xmlns:xml","http://www.w3.org/XML/1998/namespace","r"],["xmlns:p","urn:p","r"]]
[false,false]
[false,2,true]
Error: No callbacks were registered
"A"
"1"
Error: No callback handler "strrev" registered
Error: Invalid callback nothing, function "nothing" not found or invalid function name
"42"
Exception: from a function
Error: Node from wrong document
["'a'","\"a'b\"","concat(\"'a\",'\"b',\"'\")"]
