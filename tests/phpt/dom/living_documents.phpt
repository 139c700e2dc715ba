--TEST--
Dom\XMLDocument: building, namespaces and serialization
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
$d = Dom\XMLDocument::createFromString('<!DOCTYPE r [<!ENTITY e "x">]><!--c--><r xmlns="urn:d" xmlns:p="urn:p" p:k="é&quot;"><p:a id="i">t&e;<![CDATA[<]]></p:a><b xmlns=""/><?pi d?></r>');
$r = $d->documentElement;
attempt(fn() => $d->saveXml());
attempt(fn() => [$r->getAttributeNames(), $r->getAttribute('none'), $r->getAttribute('xmlns:p'), $r->prefix, $r->nodeValue, $d->textContent, $d->charset, $r->attributes['p:k']->name]);
attempt(fn() => [$r->lookupPrefix('urn:p'), $r->lookupNamespaceURI(null), $r->lastElementChild->isDefaultNamespace(null), array_map(fn($i) => [$i->prefix, $i->namespaceURI], $r->firstChild->getInScopeNamespaces())]);
attempt(fn() => [$r->innerHTML, $r->firstChild->outerHTML, $d->getElementById('i'), $r->children->namedItem('i')->localName, count($d->getElementsByTagName('p:a'))]);
$n = $r->appendChild($d->createElementNS('urn:n', 'p:n'));
$n->setAttributeNS('urn:o', 'o', '1');
$n->append($d->createElement('plain'), $d->createElementNS('urn:d', 'q:d'), 'a & b', $d->createElementNS('http://www.w3.org/1999/xhtml', 'br'));
attempt(fn() => [$d->saveXml($n), get_class($n->lastChild)]);
$n->innerHTML = '<in/><other k="v"/>';
$n->firstChild->insertAdjacentHTML(Dom\AdjacentPosition::AfterEnd, 'text');
$n->lastChild->rename('urn:z', 'z:renamed');
attempt(fn() => [$n->firstChild->namespaceURI, $n->outerHTML, (clone $d)->saveXml() === $d->saveXml(), $n->cloneNode(true)->isEqualNode($n)]);
attempt(fn() => $n->innerHTML = '<open>');
attempt(fn() => $d->append($d->createElement('second')));
attempt(fn() => $d->append('text'));
attempt(fn() => $n->appendChild($r));
attempt(fn() => $r->appendChild($d->doctype));
attempt(fn() => $d->createElementNS(null, 'p:x'));
attempt(fn() => $d->createCDATASection(']]>'));
attempt(fn() => $r->nodeValue = 'x');
attempt(fn() => $n->setAttributeNode($r->getAttributeNode('p:k')));
attempt(fn() => $r->appendChild(Dom\XMLDocument::createEmpty()->createElement('x')));
attempt(fn() => @Dom\XMLDocument::createFromString('<a'));
attempt(fn() => $d->createElement('x')->remove());
$x = new Dom\XPath($d);
attempt(fn() => [$x->evaluate('string(p:a/@id)'), get_class($x->query('//*')), $x->query('//*')->length]);
$classic = new DOMDocument;
$classic->loadXML('<c xmlns:p="urn:p"><p:x/><y/></c>');
$e = Dom\XMLDocument::createEmpty('1.0', 'ISO-8859-1');
$e->append($e->importLegacyNode($classic->documentElement, true));
$e->formatOutput = true;
attempt(fn() => [$e->saveXml(), $e->C14N(), $e->URL, $e->schemaValidateSource('<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="c"/></schema>')]);
attempt(fn() => [Dom\import_simplexml(simplexml_load_string('<s xmlns:p="urn:p" p:k="v"/>'))->outerHTML, simplexml_import_dom($e)->y->getName()]);
$implementation = new Dom\Implementation;
$page = $implementation->createDocument('http://www.w3.org/1999/xhtml', 'html', $implementation->createDocumentType('html', '', ''));
$page->documentElement->innerHTML = '<head/><body/>';
$page->title = " A \n title";
attempt(fn() => [$page->title, $page->body->tagName, $page->saveXml()]);
--EXPECT--
"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE r [\n<!ENTITY e \"x\">\n]>\n<!--c--><r xmlns=\"urn:d\" xmlns:p=\"urn:p\" p:k=\"é&quot;\"><p:a id=\"i\">t&e;<![CDATA[<]]></p:a><b xmlns=\"\"/><?pi d?></r>"
[["xmlns","xmlns:p","p:k"],null,"urn:p",null,null,null,"UTF-8","p:k"]
["p","urn:d",true,[[null,"urn:d"],["p","urn:p"]]]
["<p:a xmlns:p=\"urn:p\" id=\"i\">t&e;<![CDATA[<]]></p:a><b xmlns=\"\"/><?pi d?>","<p:a xmlns:p=\"urn:p\" id=\"i\">t&e;<![CDATA[<]]></p:a>",null,"a",1]
["<p:n xmlns:p=\"urn:n\" xmlns:ns1=\"urn:o\" ns1:o=\"1\"><plain/><q:d xmlns:q=\"urn:d\"/>a &amp; b<br xmlns=\"http://www.w3.org/1999/xhtml\" /></p:n>","Dom\\HTMLElement"]
["urn:d","<p:n xmlns:p=\"urn:n\" xmlns:ns1=\"urn:o\" ns1:o=\"1\"><in xmlns=\"urn:d\"/>text<z:renamed xmlns:z=\"urn:z\" k=\"v\"/></p:n>",true,true]
DOMException: XML fragment is not well-formed
DOMException: Cannot have more than one element child in a document
DOMException: Cannot insert text as a child of a document
DOMException: Hierarchy Request Error
DOMException: Cannot insert a document type into anything other than a document
DOMException: Namespace Error
DOMException: Invalid character sequence "]]>" in CDATA section
Error: Cannot modify readonly property Dom\Element::$nodeValue
DOMException: Inuse Attribute Error
DOMException: Wrong Document Error
DOMException: XML fragment is not well-formed
DOMException: Not Found Error
["i","Dom\\NodeList",6]
["<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<c xmlns:p=\"urn:p\">\n  <p:x/>\n  <y/>\n</c>","<c xmlns:p=\"urn:p\"><p:x></p:x><y></y></c>","about:blank",true]
["<s xmlns:p=\"urn:p\" p:k=\"v\"/>","y"]
["A title","body","<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE html>\n<html xmlns=\"http://www.w3.org/1999/xhtml\"><head><title> A \n title</title></head><body></body></html>"]
