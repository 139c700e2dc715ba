--TEST--
get_browser takes the most specific pattern and inherits from its parents
--FILE--
<?php
$file = tempnam(sys_get_temp_dir(), 'browscap');
file_put_contents($file, "[Base]\nFrames=true\nName=any\n[Fox/*]\nParent=Base\n[Fox/?.1*]\nParent=Base\nName=\"Fox\"\n");
$code = 'echo json_encode([get_browser("fox/2.1 (x)"), get_browser("Fox/3", true), get_browser("Owl")]);';
passthru(implode(' ', array_map(escapeshellarg(...), [PHP_BINARY, '-n', "-dbrowscap=$file", '-r', $code])));
unlink($file);
--EXPECT--
[{"browser_name_regex":"~^fox\/.\\.1.*$~","browser_name_pattern":"Fox\/?.1*","parent":"Base","name":"Fox","frames":"1"},{"browser_name_regex":"~^fox\/.*$~","browser_name_pattern":"Fox\/*","parent":"Base","frames":"1","name":"any"},false]
