--TEST--
session.auto_start starts a session before the script
--INI--
session.auto_start=1
session.name=OWN
--FILE--
<?php
var_dump(session_start(), $_SESSION, session_name(), session_destroy());
--EXPECTF--
Notice: session_start(): Ignoring session_start() because a session is already active (session started automatically) in %s on line 2
bool(true)
array(0) {
}
string(3) "OWN"
bool(true)
