--TEST--
An expression that comes again follows its context, its document and its prefixes
--FILE--
<?php
function xpath(string $xml): DOMXPath {
    $document = new DOMDocument();
    $document->loadXML($xml);
    return new DOMXPath($document);
}
set_error_handler(function ($level, $message) { echo $message, "\n"; });
$first = xpath('<r xmlns:p="urn:1"><a n="1"><b/></a><a n="2"/><p:c/></r>');
$second = xpath('<r xmlns:p="urn:2"><a n="3"/><z/><p:c/><p:c/></r>');
foreach ([$first, $first, $second, $first, $second] as $xpath) {
    foreach (['//a', 'a/b', '//p:c', 'child::a[last()]', '//z[count(1)]', '//a['] as $expression) {
        echo $xpath->query($expression)->length ?? 'failed', ' ';
    }
    foreach ($xpath->query('//a') as $node) {
        echo $xpath->evaluate('concat(@n, "/", count(*))'  , $node), ' ';
    }
    echo (int) isset($node->firstChild), (int) empty($node->nodeName), "\n";
}
--EXPECT--
2 1 1 1 0 DOMXPath::query(): Invalid expression
failed 1/1 2/0 00
2 1 1 1 0 DOMXPath::query(): Invalid expression
failed 1/1 2/0 00
1 0 2 1 DOMXPath::query(): Invalid type
failed DOMXPath::query(): Invalid expression
failed 3/0 00
2 1 1 1 0 DOMXPath::query(): Invalid expression
failed 1/1 2/0 00
1 0 2 1 DOMXPath::query(): Invalid type
failed DOMXPath::query(): Invalid expression
failed 3/0 00
