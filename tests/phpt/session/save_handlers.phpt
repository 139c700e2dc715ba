--TEST--
A script's save handler is called in PHP's order, and its failures are reported
--INI--
session.gc_probability=0
session.save_path=here
--FILE--
<?php
ob_start();
set_error_handler(function ($level, $message) { echo "! ", preg_replace('/from .* on/', 'from FILE on', $message), "\n"; });
class Memory implements SessionHandlerInterface
{
    public array $data = [], $answers = [];
    function note(string $task, $answer, ...$arguments) {
        echo $task, json_encode($arguments), ' ';
        $answer = array_key_exists($task, $this->answers) ? $this->answers[$task] : $answer;
        return $answer instanceof Closure ? $answer() : $answer;
    }
    #[ReturnTypeWillChange] function open($path, $name) { return $this->note('open', true, $path, $name); }
    #[ReturnTypeWillChange] function close() { return $this->note('close', true); }
    #[ReturnTypeWillChange] function read($id) { return $this->note('read', $this->data[$id] ?? '', $id); }
    #[ReturnTypeWillChange] function write($id, $data) { return $this->note('write', true, $id, $this->data[$id] = $data); }
    #[ReturnTypeWillChange] function destroy($id) { return $this->note('destroy', true, $id); }
    #[ReturnTypeWillChange] function gc($lifetime) { return $this->note('gc', 3, $lifetime); }
    function create_sid() { static $count = 0; return $this->note('create', 'id' . ++$count); }
}
class Full extends Memory
{
    function validateId($id) { return $this->note('validate', isset($this->data[$id]), $id); }
    function updateTimestamp($id, $data) { return $this->note('touch', true, $id, $data); }
}
function steps(string ...$steps) {
    global $handler;
    foreach ($steps as $step) {
        try {
            $result = eval("return $step;");
            echo "=> ", json_encode($result), "\n";
        } catch (Throwable $e) {
            echo $e::class, ": {$e->getMessage()}\n";
        }
    }
    echo "-- ", session_status(), ' ', json_encode([session_id(), $_SESSION ?? null]), "\n";
}
foreach ([new Memory, new Full] as $handler) {
    steps('session_set_save_handler($handler)', 'session_module_name()', 'session_start(["use_strict_mode" => 1])',
        '$_SESSION["a"] = 1', 'session_commit()', 'session_start()', 'session_start()', 'session_commit()',
        'session_start(["read_and_close" => true])', 'session_id("unknown")', 'session_start()', 'session_gc()',
        'session_create_id("p-")', '$_SESSION["b"] = 2', 'session_regenerate_id()', 'session_regenerate_id(true)',
        'session_reset()', 'session_set_save_handler($handler)', 'session_name("x")', 'session_destroy()');
}
ini_set('session.use_strict_mode', 0);
$throws = fn() => throw new Exception('no');
foreach ([['open' => false], ['open' => 0], ['open' => 'yes'], ['open' => $throws], ['read' => false], ['read' => 'bad'],
          ['create' => 5], ['write' => false], ['write' => $throws], ['destroy' => false], ['gc' => true], ['gc' => false],
          ['close' => null]] as $handler->answers) {
    echo "# ", key($handler->answers), "\n";
    session_set_save_handler($handler);
    steps('session_start()', '$_SESSION["c"] = 3', 'session_gc()', 'session_commit()', 'session_start()', 'session_destroy()');
}
$handler->answers = ['touch' => false];
session_set_save_handler($handler);
steps('session_start()', '$_SESSION["d"] = 4', 'session_commit()', 'session_start()', 'session_commit()');
steps('session_set_save_handler(new stdClass)', 'session_set_save_handler("a", "b", "time")',
    'ini_set("session.save_handler", "user")', 'ini_set("session.save_handler", "redis")', 'session_module_name("user")',
    'session_module_name("redis")', '(new SessionHandler)->read("x")',
    'session_set_save_handler(...array_map(fn($name) => [$handler, $name], ["open", "close", "read", "write", "destroy", "gc", "create_sid", "validateId", "updateTimestamp"]))');
$handler->answers = ['touch' => false];
steps('session_start()', 'session_commit()');
$handler->answers = [];
session_set_save_handler($handler);
session_start();
register_shutdown_function(function () { $_SESSION['late'] = 1; });
--EXPECT--
=> true
=> "user"
open["here","PHPSESSID"] create[] read["id1"] => true
=> 1
write["id1","a|i:1;"] close[] => true
open["here","PHPSESSID"] read["id1"] => true
! session_start(): Ignoring session_start() because a session is already active (started from FILE on line 1)
=> true
write["id1","a|i:1;"] close[] => true
open["here","PHPSESSID"] read["id1"] close[] => true
=> "id1"
open["here","PHPSESSID"] read["unknown"] => true
gc[1440] => 3
create[] => "p-id2"
=> 2
write["unknown","b|i:2;"] close[] open["here","PHPSESSID"] create[] read["id3"] => true
destroy["id3"] close[] open["here","PHPSESSID"] create[] read["id4"] => true
open["here","PHPSESSID"] read["id4"] => true
! session_set_save_handler(): Session save handler cannot be changed when a session is active (started from FILE on line 1)
=> false
! session_name(): Session name cannot be changed when a session is active (started from FILE on line 1)
=> false
destroy["id4"] close[] => true
-- 1 ["",[]]
=> true
=> "user"
open["here","PHPSESSID"] create[] read["id5"] => true
=> 1
write["id5","a|i:1;"] close[] => true
open["here","PHPSESSID"] validate["id5"] read["id5"] => true
! session_start(): Ignoring session_start() because a session is already active (started from FILE on line 1)
=> true
touch["id5","a|i:1;"] close[] => true
open["here","PHPSESSID"] validate["id5"] read["id5"] close[] => true
=> "id5"
open["here","PHPSESSID"] validate["unknown"] create[] read["id6"] => true
gc[1440] => 3
create[] validate["id7"] => "p-id7"
=> 2
write["id6","b|i:2;"] close[] open["here","PHPSESSID"] create[] validate["id8"] read["id8"] => true
destroy["id8"] close[] open["here","PHPSESSID"] create[] validate["id9"] read["id9"] => true
open["here","PHPSESSID"] validate["id9"] create[] read["id10"] => true
! session_set_save_handler(): Session save handler cannot be changed when a session is active (started from FILE on line 1)
=> false
! session_name(): Session name cannot be changed when a session is active (started from FILE on line 1)
=> false
destroy["id10"] close[] => true
-- 1 ["",[]]
# open
open["here","PHPSESSID"] close[] ! session_start(): Failed to initialize storage module: user (path: here)
=> false
=> 3
! session_gc(): Session cannot be garbage collected when there is no active session
=> false
=> false
open["here","PHPSESSID"] close[] ! session_start(): Failed to initialize storage module: user (path: here)
=> false
! session_destroy(): Trying to destroy uninitialized session
=> false
-- 1 ["",{"c":3}]
# open
open["here","PHPSESSID"] ! session_start(): Session callback must have a return value of type bool, int returned
create[] read["id11"] => true
=> 3
gc[1440] => 3
write["id11","c|i:3;"] close[] => true
open["here","PHPSESSID"] ! session_start(): Session callback must have a return value of type bool, int returned
read["id11"] => true
destroy["id11"] close[] => true
-- 1 ["",{"c":3}]
# open
open["here","PHPSESSID"] TypeError: Session callback must have a return value of type bool, string returned
=> 3
! session_gc(): Session cannot be garbage collected when there is no active session
=> false
=> false
open["here","PHPSESSID"] TypeError: Session callback must have a return value of type bool, string returned
! session_destroy(): Trying to destroy uninitialized session
=> false
-- 1 ["",{"c":3}]
# open
open["here","PHPSESSID"] Exception: no
=> 3
! session_gc(): Session cannot be garbage collected when there is no active session
=> false
=> false
open["here","PHPSESSID"] Exception: no
! session_destroy(): Trying to destroy uninitialized session
=> false
-- 1 ["",{"c":3}]
# read
open["here","PHPSESSID"] create[] read["id12"] close[] ! session_start(): Failed to read session data: user (path: here)
=> false
=> 3
! session_gc(): Session cannot be garbage collected when there is no active session
=> false
=> false
open["here","PHPSESSID"] create[] read["id13"] close[] ! session_start(): Failed to read session data: user (path: here)
=> false
! session_destroy(): Trying to destroy uninitialized session
=> false
-- 1 ["",[]]
# read
open["here","PHPSESSID"] create[] read["id14"] destroy["id14"] close[] ! session_start(): Failed to decode session object. Session has been destroyed
=> false
=> 3
! session_gc(): Session cannot be garbage collected when there is no active session
=> false
=> false
open["here","PHPSESSID"] create[] read["id15"] destroy["id15"] close[] ! session_start(): Failed to decode session object. Session has been destroyed
=> false
! session_destroy(): Trying to destroy uninitialized session
=> false
-- 1 ["",[]]
# create
open["here","PHPSESSID"] create[] Error: Session id must be a string
=> 3
! session_gc(): Session cannot be garbage collected when there is no active session
=> false
=> false
open["here","PHPSESSID"] create[] Error: Session id must be a string
! session_destroy(): Trying to destroy uninitialized session
=> false
-- 1 ["",[]]
# write
open["here","PHPSESSID"] create[] read["id18"] => true
=> 3
gc[1440] => 3
write["id18","c|i:3;"] ! session_commit(): Failed to write session data using user defined save handler. (session.save_path: here, handler: Full::write)
close[] => true
open["here","PHPSESSID"] read["id18"] => true
destroy["id18"] close[] => true
-- 1 ["",{"c":3}]
# write
open["here","PHPSESSID"] create[] read["id19"] => true
=> 3
gc[1440] => 3
write["id19","c|i:3;"] Exception: no
open["here","PHPSESSID"] read["id19"] => true
destroy["id19"] close[] => true
-- 1 ["",{"c":3}]
# destroy
open["here","PHPSESSID"] create[] read["id20"] => true
=> 3
gc[1440] => 3
write["id20","c|i:3;"] close[] => true
open["here","PHPSESSID"] read["id20"] => true
destroy["id20"] ! session_destroy(): Session object destruction failed
close[] => false
-- 1 ["",{"c":3}]
# gc
open["here","PHPSESSID"] create[] read["id21"] => true
=> 3
gc[1440] => 1
write["id21","c|i:3;"] close[] => true
open["here","PHPSESSID"] read["id21"] => true
destroy["id21"] close[] => true
-- 1 ["",{"c":3}]
# gc
open["here","PHPSESSID"] create[] read["id22"] => true
=> 3
gc[1440] => false
write["id22","c|i:3;"] close[] => true
open["here","PHPSESSID"] read["id22"] => true
destroy["id22"] close[] => true
-- 1 ["",{"c":3}]
# close
open["here","PHPSESSID"] create[] read["id23"] => true
=> 3
gc[1440] => 3
write["id23","c|i:3;"] close[] TypeError: Session callback must have a return value of type bool, null returned
open["here","PHPSESSID"] read["id23"] => true
destroy["id23"] close[] TypeError: Session callback must have a return value of type bool, null returned
-- 1 ["",{"c":3}]
open["here","PHPSESSID"] create[] read["id24"] => true
=> 4
write["id24","d|i:4;"] close[] => true
open["here","PHPSESSID"] read["id24"] => true
touch["id24","d|i:4;"] ! session_commit(): Failed to write session data using user defined save handler. (session.save_path: here, handler: Full::updateTimestamp)
close[] => true
-- 1 ["id24",{"d":4}]
TypeError: session_set_save_handler(): Argument #1 ($open) must be of type SessionHandlerInterface, stdClass given
! session_set_save_handler(): Providing individual callbacks instead of an object implementing SessionHandlerInterface is deprecated
ArgumentCountError: session_set_save_handler() expects at least 6 arguments, 3 given
! ini_set(): Session save handler "user" cannot be set by ini_set()
=> false
! ini_set(): Session save handler "redis" cannot be found
=> false
ValueError: session_module_name(): Argument #1 ($module) cannot be "user"
! session_module_name(): Session handler module "redis" cannot be found
=> false
Error: Session is not active
! session_set_save_handler(): Providing individual callbacks instead of an object implementing SessionHandlerInterface is deprecated
=> true
-- 1 ["id24",{"d":4}]
open["here","PHPSESSID"] read["id24"] => true
touch["id24","d|i:4;"] ! session_commit(): Failed to write session data using user defined save handler. (session.save_path: here, handler: update_timestamp)
close[] => true
-- 1 ["id24",{"d":4}]
open["here","PHPSESSID"] read["id24"] write["id24","d|i:4;late|i:1;"] close[]
