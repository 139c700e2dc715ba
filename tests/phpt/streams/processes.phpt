--TEST--
Child processes get the request's directory and environment, and their output stays in order
--FILE--
<?php
chdir('/dev');
putenv('KILN_WORD=word');
echo "before\n";
var_dump(exec('pwd; echo "$KILN_WORD  "; exit 3', $lines, $code), $lines, $code, shell_exec('true'));
echo system('echo ' . escapeshellarg("it's")), ' ', escapeshellcmd('a;"b" \'c'), "\n";
$process = proc_open(['sh', '-c', 'tr a-z A-Z; echo $ONLY >&2; exit 5'], [['pipe', 'r'], ['pipe', 'w'], ['redirect', 1]], $pipes, null, ['ONLY' => 'this']);
fwrite($pipes[0], "text\n");
fclose($pipes[0]);
echo stream_get_contents($pipes[1]), proc_close($process), "\n";
--EXPECT--
before
string(4) "word"
array(2) {
  [0]=>
  string(4) "/dev"
  [1]=>
  string(4) "word"
}
int(3)
NULL
it's
it's a\;"b" \'c
TEXT
this
5
