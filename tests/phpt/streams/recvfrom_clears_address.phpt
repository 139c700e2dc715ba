--TEST--
stream_socket_recvfrom leaves no stale address when it fails
--FILE--
<?php
$sender = 'earlier';
var_dump(stream_socket_recvfrom(fopen('php://memory', 'r'), 8, 0, $sender), $sender);
--EXPECT--
bool(false)
NULL
