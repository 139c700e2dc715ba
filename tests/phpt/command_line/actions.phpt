--TEST--
The options that check, print, filter and describe
--FILE--
<?php
require __DIR__ . '/run.inc';
file_put_contents('a.php', $source = '<?php /* c */ echo "a",  $argn ?? "", "\n";');
file_put_contents('bad.php', '<?php echo (;');
file_put_contents('args.php', "#!/usr/bin/env php\n<?php echo json_encode(\$argv), __LINE__; exit(7);");
run(['-l', 'a.php', 'bad.php', 'a.php']);
run(['-l', 'missing.php']);
run(['-l'], $source);
run(['-w', 'a.php']);
run(['-d', 'disable_functions=php_strip_whitespace', '-w'], $source);
run(['-s', 'a.php']);
run(['-s'], $source);
run(['-s', 'missing.php']);
run(['args.php', '--', '-a']);
run(['-f', 'args.php', '--', '-a']);
run(['--', 'x'], file_get_contents('args.php'));
run(['-r', 'throw new Error("x");']);
run(['-B', '$n = 0;', '-R', '$n += strlen($argn); echo "$argi:$argn|";', '-E', 'echo $n, __FILE__;'], "ab\r\nc\nd");
run(['-R', 'echo $argn; exit(3);', '-E', 'echo "end";'], "x\ny\n");
run(['-R', 'missing();', '-E', 'echo "end";'], "x\ny\n");
run(['-R', 'echo $argn, fgets(STDIN);'], "x\ny\n");
run(['-F', 'a.php'], "x\ny\n");
run(['-r', '1;', '-r', '2;']);
run(['-r', '1;', '-f', 'a.php']);
run(['-R', '1;', '-F', 'a.php']);
run(['--rf', 'strrev']);
run(['--rf', 'ArrayObject::count']);
run(['--rc', 'Countable']);
run(['--rc', 'missing']);
run(['--ri', 'json']);
run(['--ri', 'missing']);
run(['-r', 'var_dump(cli_get_process_title(), cli_set_process_title("worker 1"), cli_get_process_title(), $argv,
    trim(file_get_contents("/proc/self/cmdline"), "\0 "), getenv("NAME"));', 'kept'], '', ['NAME' => 'value']);
--EXPECT--
No syntax errors detected in a.php

Parse error: syntax error, unexpected token ";" in bad.php on line 1
Errors parsing bad.php
No syntax errors detected in a.php
[255]
Could not open input file: missing.php
[1]
No syntax errors detected in Standard input code
[0]
<?php  echo "a", $argn ?? "", "\n";[0]
<?php  echo "a", $argn ?? "", "\n";[0]
<pre><code style="color: #000000"><span style="color: #0000BB">&lt;?php </span><span style="color: #FF8000">/* c */ </span><span style="color: #007700">echo </span><span style="color: #DD0000">"a"</span><span style="color: #007700">,  </span><span style="color: #0000BB">$argn </span><span style="color: #007700">?? </span><span style="color: #DD0000">""</span><span style="color: #007700">, </span><span style="color: #DD0000">"\n"</span><span style="color: #007700">;</span></code></pre>[0]
<pre><code style="color: #000000"><span style="color: #0000BB">&lt;?php </span><span style="color: #FF8000">/* c */ </span><span style="color: #007700">echo </span><span style="color: #DD0000">"a"</span><span style="color: #007700">,  </span><span style="color: #0000BB">$argn </span><span style="color: #007700">?? </span><span style="color: #DD0000">""</span><span style="color: #007700">, </span><span style="color: #DD0000">"\n"</span><span style="color: #007700">;</span></code></pre>[0]
Could not open input file: missing.php
[1]
["args.php","--","-a"]2[7]
["args.php","-a"]2[7]
["Standard input code","x"]2[7]

Fatal error: Uncaught Error: x in Command line code:1
Stack trace:
#0 {main}
  thrown in Command line code on line 1
[255]
1:ab|2:c|3:d|4Command line end code[0]
xend[3]

Fatal error: Uncaught Error: Call to undefined function missing() in Command line run code:1
Stack trace:
#0 {main}
  thrown in Command line run code on line 1
end[255]
xy
[0]
ax
ay
[0]
You can use -r only once.
[1]
Either execute direct code, process stdin or use a file.
[1]
You can use -R or -F only once.
[1]
Function [ <internal:standard> function strrev ] {

  - Parameters [1] {
    Parameter #0 [ <required> string $string ]
  }
  - Return [ string ]
}

[0]
Method [ <internal:SPL, prototype Countable> public method count ] {

  - Parameters [0] {
  }
  - Tentative return [ int ]
}

[0]
Interface [ <internal:Core> interface Countable ] {

  - Constants [0] {
  }

  - Static properties [0] {
  }

  - Static methods [0] {
  }

  - Properties [0] {
  }

  - Methods [1] {
    Method [ <internal:Core> abstract public method count ] {

      - Parameters [0] {
      }
      - Tentative return [ int ]
    }
  }
}

[0]
Exception: Class "missing" does not exist
[1]

json

json support => enabled
[0]
Extension 'missing' not present.
[1]
string(0) ""
bool(true)
string(8) "worker 1"
array(2) {
  [0]=>
  string(19) "Standard input code"
  [1]=>
  string(4) "kept"
}
string(8) "worker 1"
string(5) "value"
[0]
