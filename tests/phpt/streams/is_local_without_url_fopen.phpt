--TEST--
stream_is_local warns of an unknown protocol, but not of a forbidden one
--INI--
allow_url_fopen=0
--FILE--
<?php
var_dump(stream_is_local('http://localhost/a'), stream_is_local('file://host/a'), stream_is_local('none://a'));
--EXPECTF--
Warning: stream_is_local(): Unable to find the wrapper "none" - did you forget to enable it when you configured PHP? in %s on line 2
bool(false)
bool(false)
bool(true)
