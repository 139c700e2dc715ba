--TEST--
A column with an integer-like name is a property like any other
--FILE--
<?php
$row = new PDO('sqlite::memory:')->query('SELECT 1, 20 AS "2024"')->fetch(PDO::FETCH_OBJ);
var_dump($row->{1}, $row->{'2024'}, (array) $row);
--EXPECT--
int(1)
int(20)
array(2) {
  [1]=>
  int(1)
  [2024]=>
  int(20)
}
