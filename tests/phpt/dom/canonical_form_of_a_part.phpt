--TEST--
The canonical form of a node leaves the tree whole, and minds the rest of the document
--FILE--
<?php
foreach ([
    '<!--c--><r xmlns="urn:r" xmlns:p="http://p/" xml:lang="en">a<b p:x="1"><c>t</c><!--d--><p:e/></b><f xmlns=""><g/>u</f></r><?pi x?>',
    '<r><a>x</a><b xmlns:p="relative"/></r>',
    '<!DOCTYPE r [<!ENTITY e "v">]><r><a>x</a><b>&e;</b></r>',
] as $xml) {
    $document = new DOMDocument();
    @$document->loadXML($xml);
    $before = $document->saveXML();
    foreach ((new DOMXPath($document))->query('//*|//text()') as $node) {
        echo json_encode([@$node->C14N(), @$node->C14N(true, true)], JSON_UNESCAPED_SLASHES), "\n";
    }
    var_dump(@$document->createElement('loose', 'x')->C14N(), $document->saveXML() === $before);
}
--EXPECT--
["<r xmlns=\"urn:r\" xmlns:p=\"http://p/\" xml:lang=\"en\">a<b p:x=\"1\"><c>t</c><p:e></p:e></b><f xmlns=\"\"><g></g>u</f></r>","<r xmlns=\"urn:r\" xml:lang=\"en\">a<b xmlns:p=\"http://p/\" p:x=\"1\"><c>t</c><!--d--><p:e></p:e></b><f xmlns=\"\"><g></g>u</f></r>"]
["a","a"]
["<b xmlns=\"urn:r\" xmlns:p=\"http://p/\" p:x=\"1\" xml:lang=\"en\"><c>t</c><p:e></p:e></b>","<b xmlns=\"urn:r\" xmlns:p=\"http://p/\" p:x=\"1\"><c>t</c><!--d--><p:e></p:e></b>"]
["<c xmlns=\"urn:r\" xmlns:p=\"http://p/\" xml:lang=\"en\">t</c>","<c xmlns=\"urn:r\">t</c>"]
["t","t"]
["<p:e xmlns=\"urn:r\" xmlns:p=\"http://p/\" xml:lang=\"en\"></p:e>","<p:e xmlns:p=\"http://p/\"></p:e>"]
["<f xmlns:p=\"http://p/\" xml:lang=\"en\"><g></g>u</f>","<f><g></g>u</f>"]
["<g xmlns:p=\"http://p/\" xml:lang=\"en\"></g>","<g></g>"]
["u","u"]
string(0) ""
bool(true)
[false,false]
[false,false]
[false,false]
[false,false]
bool(false)
bool(true)
[false,false]
[false,false]
[false,false]
[false,false]
bool(false)
bool(true)
