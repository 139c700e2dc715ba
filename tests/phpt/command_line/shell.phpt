--TEST--
The interactive shell runs each statement once it is complete
--FILE--
<?php
require __DIR__ . '/run.inc';
run(['-a'], <<<'INPUT'
$a = 1;
echo $a;
function f() {
return "x
y"; // ;
}
echo f(
);
missing();
echo 1 2;
/* ;
*/ echo <<<END
  a;
  END;
#precision=3
echo M_PI;
exit(4);
echo 5;
INPUT, ['HOME' => SCRATCH]);
--EXPECT--
Interactive shell

php > $a = 1;
php > echo $a;
1
php > function f() {
php { return "x
php " y"; // ;
php { }
php > echo f(
php ( );
x
y
php > missing();

Warning: Uncaught Error: Call to undefined function missing() in php shell code:1
Stack trace:
#0 {main}
  thrown in php shell code on line 1
php > echo 1 2;

Parse error: syntax error, unexpected integer "2", expecting "," or ";" in php shell code on line 1
php > /* ;
php * */ echo <<<END
php >   a;
php >   END;
a;
php > #precision=3
php > echo M_PI;
3.14
php > exit(4);
[4]
