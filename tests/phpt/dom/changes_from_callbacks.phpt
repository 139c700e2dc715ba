--TEST--
A function that XPath calls may empty the document, and one that throws or exits unwinds
--FILE--
<?php
$d = new DOMDocument;
$d->loadXML('<r xmlns:p="urn:p">' . str_repeat('<p:i k="v">t</p:i>', 50) . '</r>');
$x = new DOMXPath($d);
$x->registerNamespace('my', 'urn:my');
$x->registerPhpFunctionNS('urn:my', 'wipe', function () use (&$d, $x) {
    $d->documentElement->textContent = '';
    $d->documentElement->removeAttributeNS('urn:p', 'p');
    $d->loadXML('<other/>');
    $x->__construct($d);
    $x->registerPhpFunctionNS('urn:my', 'wipe', fn() => true);
    return true;
});
$found = $x->query('/r/p:i[my:wipe()]');
echo $found->length, ' ', $found[49]->getAttribute('k'), ' ', $found[49]->namespaceURI, "\n";

$d->loadXML('<!DOCTYPE r SYSTEM "r.dtd"><r/>');
libxml_set_external_entity_loader(fn() => $d->removeChild($d->doctype));
try {
    @$d->validate();
} catch (Error $e) {
    echo $e->getMessage(), "\n";
}
echo $d->doctype->name, "\n";

$d->loadXML('<r xmlns:xi="http://www.w3.org/2001/XInclude"><xi:include href="none"><xi:fallback><b/></xi:fallback></xi:include></r>');
$inner = $d->getElementsByTagName('b')[0];
libxml_set_external_entity_loader(fn() => null);
@$d->xinclude();
echo $inner->nodeName, ' ', $d->documentElement->firstChild->nodeName, "\n";

$x->registerNamespace('my', 'urn:my');
$x->registerPhpFunctionNS('urn:my', 'leave', fn() => exit("left\n"));
$x->query('//*[my:leave()]');
--EXPECT--
50 v urn:p
A document cannot be used while it is being validated or its inclusions are processed
r
b b
left
