--TEST--
A fatal error in a stream that libxml2 reads or writes ends the request, and leaks nothing
--FILE--
<?php
class Failing {
    public $context;
    function stream_open() { return true; }
    function url_stat() { return []; }
    function stream_read() { eval('class int {}'); }
    function stream_write() { eval('class float {}'); }
}
stream_wrapper_register('failing', Failing::class);
$d = new DOMDocument;
$d->loadXML('<a xmlns:x="http://www.w3.org/2001/XInclude"><x:include href="failing://in"/></a>');
register_shutdown_function(function () use ($d) {
    $d->saveHTMLFile('failing://out');
    echo "not reached\n";
});
$d->xinclude();
echo "not reached\n";
--EXPECTF--
Fatal error: Cannot use "int" as a class name as it is reserved in %a
Fatal error: Cannot use "float" as a class name as it is reserved in %a{main}
