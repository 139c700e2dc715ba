--TEST--
Reading with SimpleXML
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
$x = simplexml_load_string('<r xmlns:p="urn:p" id="7" p:k="v"><n>1.5</n><n u="m">2</n><e/><t><![CDATA[c]]></t><p:n>ns</p:n></r>');
print_r($x);
attempt(fn() => [$x, $x->n, (array) $x->attributes(), count($x), count($x->n), $x->n[1]['u'], $x->n[2], $x->missing->deeper]);
attempt(fn() => [$x->n + 1, (int) $x->n, (float) $x->n, "$x->t", $x['id'] == 7, (bool) $x->e, (bool) $x->e[0], (bool) $x->missing, array_sum([$x->n, 1])]);
attempt(fn() => [isset($x->e), empty($x->e), isset($x->missing), isset($x['id']), $x->missing ?? 'none']);
attempt(fn() => [(string) $x->children('p', true)->n, (string) $x->attributes('urn:p')->k, $x->getNamespaces(true), $x->getDocNamespaces()]);
$x->registerXPathNamespace('q', 'urn:p');
attempt(fn() => [$x->xpath('q:n | //@u | n[1]/text()'), @$x->xpath('//[')]);
foreach (new RecursiveIteratorIterator(new SimpleXMLIterator('<a><b><c>1</c></b><d>2</d></a>'), RecursiveIteratorIterator::SELF_FIRST) as $name => $node) {
    echo "$name=$node ";
}
attempt(fn() => @new SimpleXMLElement('<a'));
attempt(fn() => simplexml_load_string('<a/>', stdClass::class));
attempt(fn() => $x->current());
--EXPECT--
SimpleXMLElement Object
(
    [@attributes] => Array
        (
            [id] => 7
        )

    [n] => Array
        (
            [0] => 1.5
            [1] => 2
        )

    [e] => SimpleXMLElement Object
        (
        )

    [t] => SimpleXMLElement Object
        (
        )

)
[{"@attributes":{"id":"7"},"n":["1.5","2"],"e":{},"t":{}},{"0":"1.5","1":"2"},{"@attributes":{"id":"7"}},4,2,{"0":"m"},null,null]
[2.5,1,1.5,"c",true,true,false,false,2.5]
[true,true,false,true,"none"]
["ns","v",{"p":"urn:p"},{"p":"urn:p"}]
[[{"0":"1.5"},{"@attributes":{"u":"m"}},{"0":"ns"}],false]
b= c=1 d=2 Exception: String could not be parsed as XML
TypeError: simplexml_load_string(): Argument #2 ($class_name) must be a class name derived from SimpleXMLElement or null, stdClass given
Error: Iterator not initialized or already consumed
