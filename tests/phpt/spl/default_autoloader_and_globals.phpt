--TEST--
The default autoloader leaves the globals alone unless top-level code called it
--FILE--
<?php
require __DIR__ . '/../scratch.inc';
foreach (['one', 'two', 'three'] as $name)
    file_put_contents("$name.inc", "<?php \$x = '$name'; class $name {} if (Fiber::getCurrent()) Fiber::suspend();");
spl_autoload_register();
$x = 'mine';
(fn() => new One)();
echo $x, "\n";
$fiber = new Fiber(fn() => new Two);
$fiber->start();
echo $x, "\n";
new Three;
echo $x, "\n";
--EXPECT--
mine
mine
three
