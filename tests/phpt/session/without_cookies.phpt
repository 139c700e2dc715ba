--TEST--
A session's id comes from the query, and goes into links and SID
--INI--
session.use_cookies=0
session.use_only_cookies=0
session.use_trans_sid=1
session.cache_limiter=
error_reporting=E_ALL & ~E_DEPRECATED
--FILE--
<?php
$_GET['PHPSESSID'] = 'kiln-from-query';
session_start();
echo SID, '<a href="x?y#z">', '<a href="//elsewhere/">', "<form>\n";
ob_flush();
session_destroy();
--EXPECT--
PHPSESSID=kiln-from-query<a href="x?y&PHPSESSID=kiln-from-query#z"><a href="//elsewhere/"><form><input type="hidden" name="PHPSESSID" value="kiln-from-query" />
