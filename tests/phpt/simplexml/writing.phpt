--TEST--
Changing a tree with SimpleXML, and sharing it with DOM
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
class Node extends SimpleXMLElement
{
}
$x = new Node('<r/>');
$x->a = 'x & y';
$x->b->c['k'] = 1;
$x->list[] = 'one';
$x->list[] = 'two';
$x->list[0] = 'first';
$x->a .= '!';
$x->addChild('p:d', 'v', 'urn:p')->addAttribute('p:k', 'w', 'urn:p');
echo $x->asXML(), get_class($x->b), "\n";
$kept = $x->b->c[0];
unset($x->b, $x->list[1]);
echo $kept->asXML(), "\n";
dom_import_simplexml($x->a)->setAttribute('from', 'dom');
simplexml_import_dom(dom_import_simplexml($x)->ownerDocument)['from'] = 'simplexml';
$copy = clone $x;
$copy->a = 'copied';
echo $x->asXML();
attempt(fn() => $x->a = []);
attempt(fn() => $x[''] = 1);
attempt(fn() => dom_import_simplexml(new stdClass));
--EXPECT--
<?xml version="1.0"?>
<r><a>x &amp; y!</a><b><c k="1"/></b><list>first</list><list>two</list><p:d xmlns:p="urn:p" p:k="w">v</p:d></r>
Node
<c k="1"/>
<?xml version="1.0"?>
<r from="simplexml"><a from="dom">x &amp; y!</a><list>first</list><p:d xmlns:p="urn:p" p:k="w">v</p:d></r>
TypeError: It's not possible to assign a complex type to properties, array given
ValueError: Cannot create attribute with an empty name
TypeError: dom_import_simplexml(): Argument #1 ($node) is not a valid node type
