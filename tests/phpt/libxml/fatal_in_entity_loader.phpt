--TEST--
A fatal error in an entity loader or an event handler ends the request, and leaks nothing
--FILE--
<?php
register_shutdown_function(function () {
    $parser = xml_parser_create();
    xml_set_processing_instruction_handler($parser, fn() => eval('class float {}'));
    xml_set_character_data_handler($parser, fn() => print("not reached\n"));
    xml_parse($parser, '<a><?target text?>more</a>', true);
    echo "not reached\n";
});
libxml_set_external_entity_loader(fn() => eval('class int {}'));
simplexml_load_string('<!DOCTYPE a SYSTEM "a.dtd"><a/>', options: LIBXML_DTDLOAD);
echo "not reached\n";
--EXPECTF--
Fatal error: Cannot use "int" as a class name as it is reserved in %a
Fatal error: Cannot use "float" as a class name as it is reserved in %a{main}
