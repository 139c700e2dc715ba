--TEST--
Text in a document that names no encoding is escaped as PHP does
--FILE--
<?php
$texts = ["a\rb é &#xD; <\u{1F600}>", "\"'\t\n", "\x01a", "a\xffb", "a\xc3", "\u{FFFE}\u{80}", "\xed\xa0\x80z"];
foreach ([false, true] as $formats) {
    foreach ($texts as $text) {
        $document = new DOMDocument;
        $document->formatOutput = $formats;
        $document->appendChild($document->createElement('r'))->append($text);
        echo json_encode($document->saveXML(null, LIBXML_NOXMLDECL)), "\n";
    }
}
$document->documentElement->textContent = "\r";
$document->documentElement->append($document->createCDATASection('&#xD;'));
$document->save('php://output');
echo simplexml_import_dom($document)->asXML();
$document->documentElement->textContent = str_repeat("é\r\u{10FFFF}ab", 20000);
echo md5($document->saveXML()), "\n";
--EXPECT--
"<r>a&#13;b &#xE9; &amp;#xD; &lt;&#x1F600;&gt;<\/r>\n"
"<r>\"'\t\n<\/r>\n"
"<r>&#xFFFD;a<\/r>\n"
"<r>a&#xFFFD;b<\/r>\n"
"<r>a&#xFFFD;<\/r>\n"
"<r>&#xFFFD;&#x80;<\/r>\n"
"<r>&#xFFFD;&#xFFFD;&#xFFFD;z<\/r>\n"
"<r>a&#13;b &#xE9; &amp;#xD; &lt;&#x1F600;&gt;<\/r>\n"
"<r>\"'\t\n<\/r>\n"
"<r>&#xFFFD;a<\/r>\n"
"<r>a&#xFFFD;b<\/r>\n"
"<r>a&#xFFFD;<\/r>\n"
"<r>&#xFFFD;&#x80;<\/r>\n"
"<r>&#xFFFD;&#xFFFD;&#xFFFD;z<\/r>\n"
<?xml version="1.0"?>
<r>&#13;<![CDATA[&#xD;]]></r>
<?xml version="1.0"?>
<r>&#13;<![CDATA[&#xD;]]></r>
0cb436caa634c9e0c900bfe593219319
