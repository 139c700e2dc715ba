--TEST--
XMLWriter writes to memory, files and streams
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
$w = XMLWriter::toMemory();
$w->setIndent(true);
$w->startDocument('1.0', 'UTF-8', 'yes');
$w->startDtd('r');
$w->writeDtdElement('r', 'ANY');
$w->writeDtdEntity('e', 'text');
$w->endDtd();
$w->startElementNs('p', 'r', 'urn:p');
$w->writeAttribute('k', '<é>"');
xmlwriter_write_element($w, 'empty');
$w->writeElement('full', '');
$w->writeElementNs('p', 'text', null, 'a & b');
$w->writeComment('c');
$w->writePi('pi', 'd');
$w->writeCdata('<');
echo $w->outputMemory(false) === $w->flush(false) ? "same\n" : "different\n";
$w->endDocument();
echo $w->outputMemory(), '[', $w->outputMemory(), "]\n";
attempt(fn() => $w->endElement());
attempt(fn() => $w->startElement('1'));
attempt(fn() => xmlwriter_start_attribute($w, '1'));
attempt(fn() => (new XMLWriter)->text('t'));
attempt(fn() => XMLWriter::toUri('/no/such/directory/file.xml'));
attempt(fn() => @xmlwriter_open_uri('/no/such/directory/file.xml'));
$file = tempnam(sys_get_temp_dir(), 'xml');
$w = xmlwriter_open_uri($file);
$w->writeElement('unflushed');
unset($w);
echo file_get_contents($file), "\n";
unlink($file);
$w = XMLWriter::toStream(fopen('php://output', 'w'));
$w->writeElement('a');
var_dump($w->flush());
$w->writeElement('last');
--EXPECT--
same
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<!DOCTYPE r [
 <!ELEMENT r ANY>
 <!ENTITY e "text">
]>
<p:r k="&lt;é&gt;&quot;" xmlns:p="urn:p">
 <empty/>
 <full></full>
 <p:text>a &amp; b</p:text>
 <!--c-->
<?pi d?>
<![CDATA[<]]></p:r>
[]
false
ValueError: XMLWriter::startElement(): Argument #2 must be a valid element name, "1" given
ValueError: xmlwriter_start_attribute(): Argument #2 ($name) must be a valid attribute name, "1" given
Error: Invalid or uninitialized XMLWriter object
ValueError: XMLWriter::toUri(): Argument #1 ($uri) must resolve to a valid file path
false
<unflushed/>
<a/>int(4)
<last/>
