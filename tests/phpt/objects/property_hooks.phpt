--TEST--
Hooks are inherited, reach the backing value, and show in foreach
--FILE--
<?php
class Person {
    public string $name = '' { set => ucfirst($value); }
    public string $greeting { get => "Hello, $this->name"; }
}
class Loud extends Person {
    public string $name { get => strtoupper(parent::$name::get()); }
}
$loud = new Loud;
$loud->name = 'ada';
foreach ($loud as $key => $value) echo "$key: $value\n";
var_dump($loud);
try { $loud->greeting = ''; } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
name: ADA
greeting: Hello, ADA
object(Loud)#1 (1) {
  ["name"]=>
  string(3) "Ada"
}
Property Loud::$greeting is read-only
