--TEST--
Nodes outlive their parents, their documents and their DTDs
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
function load(string $xml): DOMDocument
{
    $d = new DOMDocument;
    $d->loadXML($xml);
    return $d;
}
$leaf = load('<r xmlns:p="urn:p"><a><p:leaf p:k="v">t</p:leaf></a></r>')->getElementsByTagName('leaf')[0];
$leaf->ownerDocument->documentElement->textContent = '';
attempt(fn() => [$leaf->parentNode, $leaf->namespaceURI, $leaf->getAttributeNS('urn:p', 'k')]);
$other = new DOMDocument;
$other->appendChild($other->adoptNode($leaf));
echo $other->saveXML();

$d = load('<!DOCTYPE r [<!ENTITY e "text">]><r xml:id="one">&e;</r>');
$reference = $d->documentElement->firstChild;
$text = $d->documentElement->attributes[0]->firstChild;
$d->removeChild($d->doctype);
$d->documentElement->setAttribute('xml:id', 'two');
attempt(fn() => [$reference->nodeName, $text->data, $text->parentNode, $d->getElementById('two')?->nodeName]);
$d->loadXML('<new/>');
attempt(fn() => [$reference->parentNode->nodeName, $reference->ownerDocument === $d, $d->getElementById('two')]);

class Tagged extends DOMElement
{
    public $tag = 'none';
}
$d->registerNodeClass(DOMElement::class, Tagged::class);
$kept = $d->documentElement;
$kept->tag = 'kept';
$copy = clone $d;
attempt(fn() => [$d->firstChild->tag, $copy->firstChild->tag, $copy->isEqualNode($d)]);
attempt(fn() => $d->registerNodeClass(DOMElement::class, stdClass::class));
attempt(fn() => $d->registerNodeClass(stdClass::class, null));
--EXPECT--
[null,"urn:p","v"]
<?xml version="1.0"?>
<p:leaf xmlns:p="urn:p" p:k="v">t</p:leaf>
["e","one",null,"r"]
["r",false,null]
["kept","none",true]
Error: DOMDocument::registerNodeClass(): Argument #2 ($extendedClass) must be a class name derived from DOMElement or null, stdClass given
TypeError: DOMDocument::registerNodeClass(): Argument #1 ($baseClass) must be a class name derived from DOMNode, stdClass given
