--TEST--
A fiber may be suspended in a callback, and meet a fatal error there under another resumer
--FILE--
<?php
function parse(string $text, Closure $on_start) {
    $parser = xml_parser_create();
    xml_set_element_handler($parser, fn($parser, $name) => $on_start($name), null);
    xml_parse($parser, $text, true);
}
$fiber = new Fiber(fn() => parse('<a><b/><c/><d/></a>', fn($name) => $name == 'D' ? eval('class int {}') : Fiber::suspend($name)));
register_shutdown_function(fn() => print("shutdown\n"));
parse('<first/>', fn() => print($fiber->start() . "\n"));
echo $fiber->resume(), "\n";
parse('<second><third/></second>', fn() => print($fiber->resume() . "\n"));
echo "not reached\n";
--EXPECTF--
A
B
C

Fatal error: Cannot use "int" as a class name as it is reserved in %a
shutdown
