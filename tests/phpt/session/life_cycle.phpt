--TEST--
A session is written, read, reset, renamed and destroyed
--FILE--
<?php
ob_start();
mkdir($folder = sys_get_temp_dir() . '/kiln-session-' . getmypid());
session_save_path($folder);
session_id('first');
session_start();
$_SESSION['a'] = $_SESSION['b'] = new ArrayObject([1]);
session_write_close();
echo file_get_contents("$folder/sess_first"), "\n";
session_start();
var_dump($_SESSION['a'] === $_SESSION['b'], session_status(), @session_name('other'));
$_SESSION['c'] = 1;
session_reset();
session_decode('d|i:4;');
echo implode(',', array_keys($_SESSION)), "\n";
var_dump(session_regenerate_id(true), strlen(session_id()), file_exists("$folder/sess_first"));
session_unset();
var_dump($_SESSION, session_destroy(), session_id());
session_id('../out');
var_dump(@session_start(), rmdir($folder));
session_set_cookie_params(['secure' => true, 'lifetime' => 5]);
echo json_encode(session_get_cookie_params()), "\n";
--EXPECT--
b|O:11:"ArrayObject":4:{i:0;i:0;i:1;a:1:{i:0;i:1;}i:2;a:0:{}i:3;N;}a|r:1;
bool(true)
int(2)
bool(false)
b,a,d
bool(true)
int(32)
bool(false)
array(0) {
}
bool(true)
string(0) ""
bool(false)
bool(true)
{"lifetime":5,"path":"\/","domain":"","secure":true,"partitioned":false,"httponly":false,"samesite":""}
