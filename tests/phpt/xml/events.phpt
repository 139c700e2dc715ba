--TEST--
The event parser's handlers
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
function show(string $event): Closure
{
    return function ($parser, ...$arguments) use ($event) {
        echo $event, json_encode($arguments, JSON_UNESCAPED_SLASHES), "\n";
        return true;
    };
}
$xml = '<!DOCTYPE a [<!ENTITY i "in"><!ENTITY x SYSTEM "x.xml"><!NOTATION n SYSTEM "s"><!ENTITY u SYSTEM "u" NDATA n>]>'
    . '<a xmlns="urn:d" xmlns:p="urn:p" p:k="&lt;é">t&amp;&i;&x;<!--c--><?pi d?><p:b/><![CDATA[<]]></a>';
foreach ([xml_parser_create(), xml_parser_create_ns(null, '|')] as $parser) {
    xml_set_element_handler($parser, show('start'), show('end'));
    xml_set_character_data_handler($parser, show('text'));
    xml_set_processing_instruction_handler($parser, show('pi'));
    xml_set_external_entity_ref_handler($parser, show('external'));
    xml_set_notation_decl_handler($parser, show('notation'));
    xml_set_unparsed_entity_decl_handler($parser, show('unparsed'));
    xml_set_start_namespace_decl_handler($parser, show('namespace'));
    var_dump(xml_parse($parser, $xml, true));
}
$parser = xml_parser_create();
xml_set_default_handler($parser, show('default'));
var_dump(xml_parse($parser, "<a  k='v'>&amp;<!--c--><b/><?pi d?>"), xml_parse($parser, "\n</b>", true));
var_dump(xml_error_string(xml_get_error_code($parser)), xml_get_current_line_number($parser));

$parser = xml_parser_create();
xml_set_element_handler($parser, fn($parser) => xml_parse($parser, '<b/>'), null);
attempt(fn() => xml_parse($parser, '<a><a/></a>', true));
attempt(fn() => xml_set_default_handler($parser, []));
attempt(fn() => @xml_set_default_handler($parser, 'missing'));
attempt(fn() => xml_parser_create('UTF-16'));
attempt(fn() => xml_parser_set_option($parser, 99, 1));
$parser = xml_parser_create();
@xml_set_object($parser, new class { private function open($parser, $name) { echo "method $name\n"; } });
@xml_set_element_handler($parser, 'open', '');
xml_parse($parser, '<a/>', true);
--EXPECT--
notation["n",false,"s",false]
unparsed["u",false,"u",false,"n"]
start["A",{"XMLNS":"urn:d","XMLNS:P":"urn:p","P:K":"<\u00e9"}]
text["t"]
text["&"]
text["in"]
external["x","","x.xml",false]
pi["pi","d"]
start["P:B",[]]
end["P:B"]
text["<"]
end["A"]
int(1)
notation["n",false,"s",false]
unparsed["u",false,"u",false,"n"]
namespace[false,"urn:d"]
namespace["p","urn:p"]
start["URN:D|A",{"URN:P|K":"<\u00e9"}]
text["t"]
text["&"]
text["in"]
external["x","","x.xml",false]
pi["pi","d"]
start["URN:P|B",[]]
end["URN:P|B"]
text["<"]
end["URN:D|A"]
int(1)
default["<a  k='v'>"]
default["&amp;"]
default["<!--c-->"]
default["<b>"]
default["</b>"]
default["<?pi d?>"]
default["\n"]
int(1)
int(0)
string(14) "Mismatched tag"
int(2)
Error: Parser must not be called recursively
TypeError: xml_set_default_handler(): Argument #2 ($handler) must be of type callable|string|null
ValueError: xml_set_default_handler(): Argument #2 ($handler) an object must be set via xml_set_object() to be able to lookup method
ValueError: xml_parser_create(): Argument #1 ($encoding) is not a supported source encoding
ValueError: xml_parser_set_option(): Argument #2 ($option) must be a XML_OPTION_* constant
method A
