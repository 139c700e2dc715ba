--TEST--
Lines that load extensions are accepted, and those that Kiln lacks are named on request
--FILE--
<?php
require __DIR__ . '/run.inc';
file_put_contents('php.ini', "extension=json.so\nextension=/usr/lib/php/snmp.so\nzend_extension=opcache\nzend_extension=xdebug\n");
run(['-c', '.', '-r', 'echo "quiet";']);
run(['-c', '.', '--ini']);
run(['-n', '-d', 'precision=3', '--ini=diff']);
run(['-n', '-d', 'disable_functions=phpinfo', '-i']);
--EXPECTF--
quiet[0]
Configuration File (php.ini) Path: "%s"
Loaded Configuration File:         "%s/php.ini"
Scan for additional .ini files in: (none)
Additional .ini files parsed:      (none)
Extensions that Kiln lacks:        snmp, xdebug
[0]
Non-default INI settings:
precision: "14" -> "3"
[0]
phpinfo()
PHP Version => 8.5.%d
%a
Server API => Command Line Interface
%a
disable_functions => phpinfo => phpinfo
%a
[0]
