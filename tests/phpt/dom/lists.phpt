--TEST--
Lists are live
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
$d->loadXML('<r xmlns:p="urn:p" a="1" p:b="2"><i>1</i><p:i>2</p:i><j><i>3</i></j></r>');
$all = $d->getElementsByTagName('i');
attempt(fn() => [count($all), $all[2]->textContent, isset($all[3]), $all->item(-1), $all['x']]);
attempt(fn() => [$d->getElementsByTagNameNS('urn:p', '*')->length, $d->getElementsByTagNameNS(null, 'i')->length]);
$all[0]->remove();
$d->documentElement->appendChild($d->createElement('i', '4'));
attempt(fn() => array_map(fn($e) => $e->textContent, iterator_to_array($all)));
$attributes = $d->documentElement->attributes;
attempt(fn() => array_map(fn($a) => [$a->name, $a->nodeName, $a->value], iterator_to_array($attributes)));
attempt(fn() => [$attributes['a']->value, $attributes->getNamedItemNS('urn:p', 'b')->value, $attributes->getNamedItem('p:b'), $attributes->item(2)]);
$iterator = $d->documentElement->childNodes->getIterator();
attempt(fn() => [$iterator->valid(), $iterator->key(), $iterator->current()->nodeName]);
$d->loadXML('<!DOCTYPE r [<!NOTATION n SYSTEM "ns"><!ENTITY u SYSTEM "us" NDATA n><!ATTLIST r d CDATA "implied" k ID #IMPLIED>]><r k="key"/>');
$type = $d->doctype;
attempt(fn() => [$type->name, $type->entities->length, $type->entities['u']->notationName, $type->notations[0]->systemId, $type->internalSubset]);
attempt(fn() => [$d->documentElement->getAttribute('d'), $d->getElementById('key')->nodeName, $all->length]);
--EXPECT--
[3,"3",false,null,null]
[1,2]
["2","3","4"]
{"a":["a","a","1"],"b":["b","p:b","2"]}
["1","2",null,null]
[true,0,"p:i"]
["r",1,"n","ns","<!ENTITY u SYSTEM \"us\" NDATA n>\n<!ATTLIST r d CDATA \"implied\">\n<!ATTLIST r k ID #IMPLIED>\n"]
["implied","r",0]
