<?php
// The code of the project's tests of the language, in pieces that start at an unindented line.
foreach (glob(__DIR__ . '/../../phpt/{compiler,interpreter,objects,syntax}/*.phpt', GLOB_BRACE) as $test) {
    preg_match('/^--FILE--\n<\?php\s(.*?)^--[A-Z]+--$/ms', file_get_contents($test), $sections);
    foreach (preg_split('/\n\n(?=\S)/', $sections[1] ?? '') as $piece) {
        file_put_contents(md5($piece), "<?php $piece");
    }
}
