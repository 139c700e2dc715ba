--TEST--
External entities load only on request, and through the script's loader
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
$secret = tempnam(sys_get_temp_dir(), 'xml');
file_put_contents($secret, 'secret');
$xml = "<!DOCTYPE a [<!ENTITY e SYSTEM 'file://$secret'>]><a>&e;</a>";
function text(string $xml, int $options = 0): string
{
    $d = new DOMDocument;
    $d->loadXML($xml, $options);
    return $d->documentElement->textContent;
}
var_dump(text($xml), (string) simplexml_load_string($xml), text($xml, LIBXML_NOENT));
var_dump(text($xml, LIBXML_NOENT | LIBXML_NO_XXE));
$reader = XMLReader::XML($xml);
while ($reader->read()) {
    echo $reader->nodeType, "[$reader->value]";
}
xml_parse_into_struct(xml_parser_create(), $xml, $values);
echo json_encode($values), "\n";
libxml_set_external_entity_loader(function ($public, $system, $context) {
    echo implode(' ', array_keys($context)), "\n";
    $stream = fopen('php://memory', 'r+');
    fwrite($stream, 'loaded');
    rewind($stream);
    return $stream;
});
var_dump(text($xml, LIBXML_NOENT), libxml_get_external_entity_loader() instanceof Closure);
libxml_set_external_entity_loader(fn() => throw new Exception('refused'));
attempt(fn() => @text($xml, LIBXML_NOENT));
unlink($secret);
--EXPECT--
string(0) ""
string(0) ""
string(6) "secret"
string(0) ""
10[]1[]5[]15[][{"tag":"A","type":"complete","level":1}]
directory intSubName extSubURI extSubSystem
string(6) "loaded"
bool(true)
Exception: refused
