--TEST--
XMLReader walks, expands and validates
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
$xml = '<r xmlns:p="urn:p" xml:lang="en"><i n="1" p:k="v">one<b/></i><!--c--><i n="2"/></r>';
for ($round = 0; $round < 300; $round++) {
    $reader = new XMLReader;
    $opened = $reader->XML($xml);
    $names = [];
    while ($reader->read()) {
        $names[] = "$reader->depth:$reader->nodeType:$reader->name:$reader->value";
    }
}
attempt(fn() => [$opened, $names]);
$reader = XMLReader::fromString($xml);
$reader->read();
$reader->read();
attempt(fn() => [$reader->attributeCount, $reader->getAttribute('n'), $reader->getAttributeNo(1), $reader->getAttributeNs('k', 'urn:p'), $reader->lookupNamespace('p'), $reader->xmlLang]);
attempt(fn() => [$reader->readInnerXml(), $reader->readOuterXml(), $reader->readString(), $reader->expand()->lastChild->nodeName]);
$d = new DOMDocument;
$d->appendChild($reader->expand($d));
$e = new DOMDocument;
$e->appendChild($e->importNode($reader->expand(), true));
echo $d->saveXML(), $e->saveXML();
attempt(fn() => [$reader->moveToNextAttribute(), $reader->name, $reader->moveToElement(), $reader->next('i'), $reader->isEmptyElement]);
attempt(fn() => $reader->name = 'x');
attempt(fn() => $reader->getAttribute(''));
attempt(fn() => $reader->getParserProperty(99));
$reader->close();
attempt(fn() => $reader->read());
attempt(fn() => $reader->getParserProperty(1));
attempt(fn() => [$reader->name, $reader->depth, @XMLReader::open(__DIR__ . '/missing.xml')]);
attempt(fn() => XMLReader::XML('<a/>', 'no such encoding'));
attempt(fn() => XMLReader::XML('<a/>')->isEmptyElement);
$stream = fopen('php://memory', 'r+');
fwrite($stream, '<a><b/></a>');
rewind($stream);
$reader = XMLReader::fromStream($stream);
$reader->setRelaxNGSchemaSource('<element name="a" xmlns="http://relaxng.org/ns/structure/1.0"><empty/></element>');
while (@$reader->read());
var_dump($reader->isValid());
--EXPECT--
[true,["0:1:r:","1:1:i:","2:3:#text:one","2:1:b:","1:15:i:","1:8:#comment:c","1:1:i:","0:15:r:"]]
[2,"1","v","v","urn:p","en"]
["one<b/>","<i xmlns:p=\"urn:p\" n=\"1\" p:k=\"v\">one<b/></i>","one","b"]
<?xml version="1.0"?>
<i xmlns:p="urn:p" n="1" p:k="v">one<b/></i>
<?xml version="1.0"?>
<i xmlns:p="urn:p" n="1" p:k="v">one<b/></i>
[true,"n",true,true,true]
Error: Cannot modify readonly property XMLReader::$name
ValueError: XMLReader::getAttribute(): Argument #1 ($name) must not be empty
ValueError: XMLReader::getParserProperty(): Argument #1 ($property) must be a valid parser property
Error: Data must be loaded before reading
Error: Cannot access parser properties before loading data
["",0,false]
ValueError: XMLReader::XML(): Argument #2 ($encoding) must be a valid character encoding
Error: Failed to read property because no XML data has been read yet
bool(false)
