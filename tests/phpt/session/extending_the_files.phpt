--TEST--
SessionHandler reaches the files, which may lie in subdirectories, in each format
--INI--
session.gc_probability=0
--FILE--
<?php
require __DIR__ . '/../scratch.inc';
ob_start();
set_error_handler(function ($level, $message) { echo "! ", str_replace(SCRATCH, '', $message), "\n"; });
class Rotated extends SessionHandler
{
    public $opens = true;
    function open($path, $name): bool { return !$this->opens || parent::open($path, $name); }
    function read($id): string|false { $data = parent::read($id); return $data ? str_rot13($data) : $data; }
    function write($id, $data): bool { return parent::write($id, str_rot13($data)); }
}
session_set_save_handler($handler = new Rotated, false);
mkdir('a/b', recursive: true);
session_save_path('2;640;' . SCRATCH);
foreach (['php', 'php_binary', 'php_serialize'] as $format) {
    session_id('abc');
    session_start(['serialize_handler' => $format]);
    $_SESSION = ['one' => 1, str_repeat('x', 128) => 0, 'list' => [new stdClass]];
    $_SESSION['same'] = &$_SESSION['one'];
    $_SESSION['again'] = $_SESSION['list'][0];
    session_commit();
    echo json_encode(str_replace(str_repeat('k', 128), '...', file_get_contents('a/b/sess_abc'))), "\n";
    session_start();
    $_SESSION['one']++;
    attempt(fn() => [count($_SESSION), $_SESSION['same'], $_SESSION['again'] === $_SESSION['list'][0]],
        fn() => decoct(fileperms('a/b/sess_abc')), session_gc(...), session_destroy(...), fn() => glob('a/b/*'));
}
foreach (['ab', 'xyz', 'a/b'] as $id)
    attempt(fn() => session_id($id), session_start(...));
attempt(fn() => session_save_path('1;7777777;x') && session_start(), fn() => ($handler->opens = false) || session_start());
session_abort();

session_module_name('files');
session_save_path(SCRATCH);
touch('sess_old', time() - 2000);
touch('other', time() - 2000);
session_id('chosen');
session_start(['use_strict_mode' => true, 'sid_length' => 40, 'sid_bits_per_character' => 7, 'gc_divisor' => 0]);
attempt(fn() => strlen(session_id()), session_gc(...), fn() => count(glob('*')),
    fn() => session_decode('a|i:1;b|'), session_status(...), fn() => session_start(['read_and_close' => 'yes']),
    fn() => session_create_id(str_repeat('a', 257)), fn() => SID);
--EXPECT--
"bar|v:1;...|v:0;yvfg|n:1:{v:0;B:8:\"fgqPynff\":0:{}}fnzr|E:1;ntnva|e:4;"
[5,2,true]
"100640"
false
true
[]
"\u0003barv:1;\u0004yvfgn:1:{v:0;B:8:\"fgqPynff\":0:{}}\u0004fnzrE:1;\u0005ntnvae:3;"
[4,2,true]
"100640"
false
true
[]
"n:5:{f:3:\"bar\";v:1;f:128:\"...\";v:0;f:4:\"yvfg\";n:1:{v:0;B:8:\"fgqPynff\":0:{}}f:4:\"fnzr\";E:2;f:5:\"ntnva\";e:5;}"
[5,2,true]
"100640"
false
true
[]
""
! SessionHandler::read(): Failed to create session data file path. Too short session ID, invalid save_path or path length exceeds 4096 characters
! session_start(): Failed to read session data: user (path: 2;640;)
false
""
! SessionHandler::read(): open(/x/y/sess_xyz, O_RDWR) failed: No such file or directory (2)
! session_start(): Failed to read session data: user (path: 2;640;)
false
""
! SessionHandler::read(): Session ID is too long or contains illegal characters. Only the A-Z, a-z, 0-9, "-", and "," characters are allowed
! session_start(): Failed to read session data: user (path: 2;640;)
false
! The second parameter in session.save_path is invalid
! SessionHandler::close(): Parent session handler is not open
! session_start(): Failed to initialize storage module: user (path: 1;7777777;x)
false
! SessionHandler::read(): Parent session handler is not open
! SessionHandler::close(): Parent session handler is not open
! session_start(): Failed to read session data: user (path: 1;7777777;x)
false
! session_start(): session.sid_length INI setting is deprecated
! session_start(): session.sid_bits_per_character INI setting is deprecated
! session_start(): session.configuration "session.sid_bits_per_character" must be between 4 and 6
! session_start(): Setting option "sid_bits_per_character" failed
! session_start(): session.gc_divisor must be greater than 0
! session_start(): Setting option "gc_divisor" failed
40
1
3
! session_decode(): Failed to decode session object. Session has been destroyed
false
1
TypeError: session_start(): Option "read_and_close" value must be of type compatible with int, "yes" given
ValueError: session_create_id(): Argument #1 ($prefix) cannot be longer than 256 characters
! Constant SID is deprecated since 8.4, as GET/POST sessions were deprecated
""
