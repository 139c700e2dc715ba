--TEST--
A fatal error while fibers are suspended in callbacks lets the libraries unwind, so nothing leaks
--FILE--
<?php
$transfer = new Fiber(function () {
    $handle = curl_init('file://' . __FILE__);
    curl_setopt($handle, CURLOPT_WRITEFUNCTION, fn() => Fiber::suspend());
    try {
        curl_exec($handle);
    } finally {
        echo "not reached\n";
    }
});
$parse = new Fiber(function () {
    $parser = xml_parser_create();
    xml_set_processing_instruction_handler($parser, fn() => Fiber::suspend());
    xml_parse($parser, '<a><?target text?></a>', true);
    echo "not reached\n";
});
$transfer->start();
$parse->start();
register_shutdown_function(fn() => var_dump($transfer->isSuspended()));
eval('class int {}');
--EXPECTF--
Fatal error: Cannot use "int" as a class name as it is reserved in %a{main}
bool(true)
