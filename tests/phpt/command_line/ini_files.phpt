--TEST--
Ini files are found and read as PHP does
--FILE--
<?php
require __DIR__ . '/run.inc';
mkdir('main');
mkdir('extra');
file_put_contents('main/php.ini', "\xEF\xBB\xBF[PHP]\r\nprecision = 5 ; digits\r\nmax_execution_time = 30\r\noutput_buffering = 4096\r\n"
    . "error_reporting = E_ALL & ~E_NOTICE\r\ndisable_functions = strrev\r\nmine = \${precision}-\${NAME}\r\n"
    . "[opcache]\r\nopcache.memory_consumption = 256\r\n[HOST=example.org]\r\nprecision = 7\r\n");
file_put_contents('extra/20-late.ini', 'late = ${early}+');
file_put_contents('extra/10-early.ini', "early = \${mine}\nprecision = 6");
file_put_contents('extra/notes.txt', 'precision = 9');
file_put_contents('broken.ini', "precision = 4\nx = (\nmine = 1\n");
$show = ['-r', 'echo json_encode([ini_get("precision"), ini_get("max_execution_time"), ob_get_level(), error_reporting(),
    function_exists("strrev"), get_cfg_var("mine"), get_cfg_var("late"), basename(php_ini_loaded_file()), php_ini_scanned_files()]);'];
run(['-c', 'main', ...$show], '', ['NAME' => 'n']);
run(['-d', 'precision=3', '-d', 'disable_functions=', '-c', 'main/php.ini', ...$show]);
run($show, '', ['PHPRC' => 'main', 'PHP_INI_SCAN_DIR' => ':extra']);
run(['-n', ...$show], '', ['PHPRC' => 'main', 'PHP_INI_SCAN_DIR' => 'extra']);
run(['-c', 'missing', ...$show]);
run(['-c', 'broken.ini', ...$show]);
file_put_contents('main/php-cli.ini', 'precision = 8');
run(['-c', 'main', ...$show]);
--EXPECTF--
["5","0",0,30711,false,"5-n",false,"php.ini",false][0]
["3","0",0,30711,true,"5-",false,"php.ini",false][0]
["6","0",0,30711,false,"5-","5-+","php.ini","extra\/10-early.ini,\nextra\/20-late.ini\n"][0]
["14","0",0,30719,true,false,false,"",false][0]
["14","0",0,30719,true,false,false,"",false][0]
PHP:  syntax error, unexpected END_OF_LINE in %s/broken.ini on line 3
["4","0",0,30719,true,false,false,"broken.ini",false][0]
["8","0",0,30719,true,false,false,"php-cli.ini",false][0]
