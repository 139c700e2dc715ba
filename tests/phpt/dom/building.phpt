--TEST--
Building and saving a document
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
$d = new DOMDocument('1.0', 'UTF-8');
$d->formatOutput = true;
$root = $d->appendChild($d->createElementNS('urn:a', 'a:root'));
$root->setAttribute('title', 'é & "q"');
$root->setAttributeNS('urn:b', 'b:flag', 'on');
$root->append($d->createElement('one', 'x &amp; y'), $d->createComment('c'), $d->createProcessingInstruction('pi', 'd'));
$root->appendChild(new DOMElement('two'))->appendChild($d->createCDATASection('<raw>'));
$root->appendChild($d->createElementNS('urn:a', 'a:three'))->className = 'k';
$fragment = $d->createDocumentFragment();
$fragment->appendXML('<f1/><f2 id="x"/>');
$root->insertBefore($fragment, $root->firstChild);
echo $d->saveXML(), $d->saveXML($root->lastChild, LIBXML_NOEMPTYTAG), "\n";
echo $root->C14N(), "\n", $root->lastChild->C14N(true), "\n";
echo $d->C14N(false, true, ['query' => '//one | //one/text() | //comment()']), "\n";
$implementation = new DOMImplementation;
echo $implementation->createDocument('urn:x', 'x:y', $implementation->createDocumentType('y', 'pub', 'sys'))->saveXML();
attempt(fn() => $d->createElement('1'));
attempt(fn() => $d->createElementNS(null, 'p:q'));
attempt(fn() => $root->firstChild->appendChild($root));
attempt(fn() => $root->appendChild((new DOMDocument)->createElement('foreign')));
attempt(fn() => (new DOMElement('loose'))->appendChild(new DOMText('t')));
attempt(fn() => $root->append(1));
attempt(fn() => $root->tagName = 'x');
attempt(fn() => $root->textContent = []);
attempt(fn() => serialize($root));
$d->strictErrorChecking = false;
attempt(fn() => @$root->removeChild($root));
--EXPECT--
<?xml version="1.0" encoding="UTF-8"?>
<a:root xmlns:a="urn:a" xmlns:b="urn:b" title="é &amp; &quot;q&quot;" b:flag="on">
  <f1/>
  <f2 id="x"/>
  <one>x &amp; y</one>
  <!--c-->
  <?pi d?>
  <two><![CDATA[<raw>]]></two>
  <a:three class="k"/>
</a:root>
<a:three class="k"></a:three>
<a:root xmlns:a="urn:a" xmlns:b="urn:b" title="é &amp; &quot;q&quot;" b:flag="on"><f1></f1><f2 id="x"></f2><one>x &amp; y</one><?pi d?><two>&lt;raw&gt;</two><a:three class="k"></a:three></a:root>
<a:three xmlns:a="urn:a" class="k"></a:three>
<one>x &amp; y</one>
<!--c-->
<?xml version="1.0"?>
<!DOCTYPE y PUBLIC "pub" "sys">
<x:y xmlns:x="urn:x"/>
DOMException: Invalid Character Error
DOMException: Namespace Error
DOMException: Hierarchy Request Error
DOMException: Wrong Document Error
DOMException: No Modification Allowed Error
TypeError: DOMElement::append(): Argument #1 must be of type DOMNode|string, int given
Error: Cannot modify readonly property DOMElement::$tagName
TypeError: Cannot assign array to property DOMNode::$textContent of type string
Exception: Serialization of 'DOMElement' is not allowed, unless serialization methods are implemented in a subclass
false
