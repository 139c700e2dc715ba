--TEST--
A disabled function does not exist, by any way of naming it, and a script may declare its own
--INI--
disable_functions=strlen, exec,gzopen
--FILE--
<?php
namespace {
    function gzopen()
    {
        return 'own';
    }
    $name = 'exec';
    foreach ([fn () => strlen('a'), fn () => \exec('true'), fn () => $name('true'), fn () => exec(...), fn () => inner\call()] as $call) {
        try {
            $call();
        } catch (Error $e) {
            echo $e->getMessage(), "\n";
        }
    }
    echo json_encode([
        function_exists('exec'), is_callable('exec'), in_array('exec', get_defined_functions()['internal']),
        isset(new ReflectionExtension('standard')->getFunctions()['exec']), ini_set('disable_functions', ''), gzopen(),
    ]);
}

namespace inner {
    function call()
    {
        return strlen('a');
    }
}
--EXPECT--
Call to undefined function strlen()
Call to undefined function exec()
Call to undefined function exec()
Call to undefined function exec()
Call to undefined function inner\strlen()
[false,false,false,false,false,"own"]
