--TEST--
Plain trees, which are written without the library, and all others are saved alike
--FILE--
<?php
mt_srand(7);
function text(): string {
    $pieces = ['a', 'some longer text without marks', '<', '>', '&', '"', "'", "\n", "\t", ' ', "\x7f", 'é', '€'];
    for ($text = '', $n = mt_rand(0, 3); $n--;) {
        $text .= $pieces[mt_rand(0, mt_rand(0, 5) ? 10 : 12)];
    }
    return $text;
}
function element(DOMDocument $document, int $depth): DOMElement {
    $element = match (mt_rand(0, 4)) {
        0 => $document->createElementNS('urn:p', 'p:e'),
        default => $document->createElement('e'),
    };
    for ($n = mt_rand(0, 2); $n--;) {
        $element->setAttribute("a$n", text());
    }
    for ($n = mt_rand(0, $depth); $n--;) {
        $element->appendChild(match (mt_rand(0, 20)) {
            0 => $document->createCDATASection('x'),
            1, 2 => $document->createComment(text()),
            3, 4, 5, 6, 7, 8, 9 => $document->createTextNode(text()),
            default => element($document, $depth - 1),
        });
    }
    return $element;
}
$saved = '';
for ($i = 0; $i < 1500; $i++) {
    $document = new DOMDocument('1.0', ['', 'UTF-8', 'utf-8'][$i % 3]);
    if ($i % 5 == 0) {
        $document->xmlStandalone = $i % 2 == 0;
        $document->appendChild($document->createComment('top'));
    }
    $root = $document->appendChild(element($document, 3));
    $options = [0, 0, LIBXML_NOEMPTYTAG, LIBXML_NOXMLDECL][mt_rand(0, 3)];
    $saved .= $document->saveXML(null, $options) . $document->saveXML($root->lastChild ?? $root, $options) . "\n";
}
echo md5($saved), "\n";
echo simplexml_load_string('<r xmlns="urn:r" xml:lang="en"><a b="&#xe9;">&#xe9;</a></r>')->a->asXML(), "\n";
echo simplexml_load_string('<r a="&#13;">&#13;</r>')->asXML();
--EXPECT--
8c8008f8252fa58f212526df79e495c3
<a b="é">é</a>
<?xml version="1.0"?>
<r a="&#13;">&#13;</r>
