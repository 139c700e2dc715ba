--TEST--
getopt reads short, long, repeated and optional options
--ARGS--
-vv -ofile -o two -z --name=a --name b --level -l=3 -- -v
--FILE--
<?php
echo json_encode(getopt('vo:l::', ['name:', 'level::'], $rest)), " $rest\n";
--EXPECT--
{"v":[false,false],"o":["file","two"],"name":["a","b"],"level":false,"l":"3"} 12
