--TEST--
A fatal error in a callback leaves the library usable
--FILE--
<?php
register_shutdown_function(function () {
    echo simplexml_load_string('<a><b>still works</b></a>')->xpath('b')[0], "\n";
});
ini_set('display_errors', '0');
$parser = xml_parser_create();
xml_set_element_handler($parser, function () {
    $d = new DOMDocument;
    $d->loadXML('<a/>');
    $x = new DOMXPath($d);
    $x->registerNamespace('my', 'urn:my');
    $x->registerPhpFunctionNS('urn:my', 'fail', fn() => eval('class Twice {} class Twice {}'));
    $x->evaluate('my:fail()');
}, null);
xml_parse($parser, '<a/>', true);
echo "not reached\n";
--EXPECT--
still works
