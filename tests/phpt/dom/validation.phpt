--TEST--
DTDs, schemas and XInclude
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "$message\n"; });
$d = new DOMDocument;
$d->loadXML('<!DOCTYPE a [<!ELEMENT a EMPTY>]><a/>');
$schema = '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="a"><complexType><attribute name="n" type="int" default="7"/></complexType></element></schema>';
$grammar = '<element name="a" xmlns="http://relaxng.org/ns/structure/1.0"><empty/></element>';
var_dump($d->validate(), $d->relaxNGValidateSource($grammar), $d->schemaValidateSource($schema, LIBXML_SCHEMA_CREATE));
echo $d->saveXML($d->documentElement), "\n";
$d->documentElement->setAttribute('n', 'x');
var_dump($d->validate(), $d->relaxNGValidateSource($grammar), $d->schemaValidateSource($schema));
var_dump($d->schemaValidateSource('<a/>'));

$part = tempnam(sys_get_temp_dir(), 'xml');
file_put_contents($part, 'included');
$d->loadXML("<a xmlns:xi='http://www.w3.org/2001/XInclude'><xi:include href='$part' parse='text'><xi:fallback/></xi:include></a>");
var_dump($d->xinclude(), $d->documentElement->childNodes->length, $d->textContent);
unlink($part);
--EXPECT--
bool(true)
bool(true)
bool(true)
<a n="7"/>
DOMDocument::validate(): No declaration for attribute n of element a
DOMDocument::relaxNGValidateSource(): Invalid attribute n for element a
DOMDocument::schemaValidateSource(): Element 'a', attribute 'n': 'x' is not a valid value of the atomic type 'xs:int'.
bool(false)
bool(false)
bool(false)
DOMDocument::schemaValidateSource(): The XML document 'in_memory_buffer' is not a schema document.
DOMDocument::schemaValidateSource(): Invalid Schema
bool(false)
int(1)
int(1)
string(8) "included"
