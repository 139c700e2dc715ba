--TEST--
instanceof and interface calls work with many interfaces and deep hierarchies
--FILE--
<?php
$names = [];
for ($i = 0; $i < 60; $i++) {
    eval("interface I$i { function m$i(); }");
    if ($i % 3) $names[$i] = "I$i";
}
$methods = implode(array_map(fn($i) => "function m$i() { return $i; }", array_keys($names)));
eval('class C0 implements ' . implode(',', $names) . " { $methods }");
for ($i = 1; $i < 20; $i++) eval("class C$i extends C" . ($i - 1) . ' {}');
$object = new C12;
for ($i = 0; $i < 60; $i++) echo (int) ($object instanceof ("I$i"));
echo "\n";
for ($i = 0; $i < 20; $i++) echo (int) ($object instanceof ("C$i"));
echo "\n", $object->M59(), "\n";
--EXPECT--
011011011011011011011011011011011011011011011011011011011011
11111111111110000000
59
