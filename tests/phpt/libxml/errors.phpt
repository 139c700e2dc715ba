--TEST--
libxml's errors are warnings, or are collected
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
set_error_handler(function ($level, $message) { echo "$level $message\n"; });
$d = new DOMDocument;
var_dump($d->loadXML('<a b="1" b="2"/>'), libxml_use_internal_errors(true));
libxml_clear_errors();
$d->loadXML("<a>\n<p:b/></a>");
foreach (libxml_get_errors() as $e) {
    echo "$e->level $e->code $e->line [$e->file] $e->message";
}
var_dump(libxml_get_last_error()->code, libxml_use_internal_errors(false), libxml_get_errors());
var_dump(simplexml_load_string('<a x="1" x="2"/>'));
set_error_handler(fn($level, $message) => throw new Exception($message));
attempt(fn() => $d->loadXML('<p:a/>'));
--EXPECT--
2 DOMDocument::loadXML(): Attribute b redefined in Entity, line: 1
bool(false)
bool(false)
2 201 2 [] Namespace prefix p on b is not defined
int(201)
bool(true)
array(0) {
}
2 simplexml_load_string(): Entity: line 1: parser error : Attribute x redefined
2 simplexml_load_string(): <a x="1" x="2"/>
2 simplexml_load_string():               ^
bool(false)
Exception: DOMDocument::loadXML(): Namespace prefix p on a is not defined in Entity, line: 1
