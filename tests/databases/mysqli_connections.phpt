--TEST--
mysqli: connecting, losing a connection, and local files
--FILE--
<?php
require __DIR__ . '/mysql.inc';
$db = mysqli_init();
show(fn() => $db->errno, fn() => $db->thread_id, fn() => $db->query('DO 1'), fn() => clone $db);
$db->options(MYSQLI_INIT_COMMAND, 'SET @a = 5');
$db->options(MYSQLI_SET_CHARSET_NAME, 'latin1');
show(
    fn() => $db->real_connect('127.0.0.1', 'kiln', 'wrong', port: PORT),
    fn() => $db->real_connect('127.0.0.1:' . PORT, 'kiln', 'secret', 'kiln'),
    fn() => $db->query('SELECT @a, @@character_set_client')->fetch_row(),
    fn() => [$db->change_user('kiln', 'secret', null), $db->query('SELECT @a, DATABASE(), @@character_set_client')->fetch_row()],
    fn() => [$db->close(), $db->connect_errno, isset($db->errno)],
    fn() => $db->errno,
    fn() => $db->close(),
    fn() => new mysqli('localhost', 'kiln', 'secret', socket: dirname(getenv('MYSQL_TEST_SOCKET')) . '/missing')
);
chdir(dirname(getenv('MYSQL_TEST_SOCKET')));
show(fn() => (new mysqli('localhost', 'kiln', 'secret', socket: 'socket'))->host_info);

try {
    mysqli_init()->real_connect('127.0.0.1', 'kiln', 'secret', port: PORT, flags: MYSQLI_CLIENT_SSL);
} catch (mysqli_sql_exception) {
    echo "no TLS, so no connection\n";
}

echo "-- lost\n";
$db = connect();
$s = $db->prepare('SELECT 1');
connect()->query("KILL $db->thread_id");
show(fn() => $db->query('SELECT SLEEP(30)'), fn() => $db->query('DO 1'), fn() => $s->execute());

echo "-- persistent\n";
$db = connect('p:127.0.0.1');
$id = $db->thread_id;
$db->query('SET @a = 1');
$db->select_db('mysql');
$db->close();
$db = connect('p:127.0.0.1');
show(fn() => [$db->thread_id === $id, connect('p:127.0.0.1')->thread_id === $id, $db->query('SELECT @a, DATABASE()')->fetch_row()]);

echo "-- local files\n";
@mkdir('open');
file_put_contents('open/rows.txt', "1\n2\n");
file_put_contents('private.txt', "3\n");
function load(array $options, string $file): int|string
{
    $db = mysqli_init();
    $db->real_connect('127.0.0.1', 'kiln', 'secret', 'kiln', PORT);
    array_map($db->options(...), array_keys($options), $options);
    $db->query('CREATE TEMPORARY TABLE t (n INT)');
    try {
        $db->query("LOAD DATA LOCAL INFILE '$file' INTO TABLE t");
    } catch (mysqli_sql_exception $e) {
        return $e->getMessage();
    }
    return $db->affected_rows;
}
$within = [MYSQLI_OPT_LOAD_DATA_LOCAL_DIR => getcwd() . '/open'];
show(fn() => [load([], 'private.txt'), load([MYSQLI_OPT_LOCAL_INFILE => 1], 'private.txt'), load($within, 'open/rows.txt'), load($within, 'open/../private.txt')]);
--EXPECT--
0
Error(0): Property access is not allowed yet
Error(0): mysqli object is not fully initialized
Error(0): Trying to clone an uncloneable object of class mysqli
mysqli_sql_exception(1045): Access denied for user 'kiln'@'127.0.0.1' (using password: YES)
true
["5","latin1"]
[true,[null,null,"latin1"]]
[true,0,false]
Error(0): mysqli object is already closed
Error(0): mysqli object is already closed
mysqli_sql_exception(2002): No such file or directory
"Localhost via UNIX socket"
no TLS, so no connection
-- lost
mysqli_sql_exception(2006): MySQL server has gone away
mysqli_sql_exception(2006): MySQL server has gone away
mysqli_sql_exception(2006): MySQL server has gone away
-- persistent
[true,false,[null,"kiln"]]
-- local files
["LOAD DATA LOCAL INFILE is forbidden, check related settings like mysqli.allow_local_infile|mysqli.local_infile_directory or PDO::MYSQL_ATTR_LOCAL_INFILE|PDO::MYSQL_ATTR_LOCAL_INFILE_DIRECTORY",1,2,"LOAD DATA LOCAL INFILE DIRECTORY restriction in effect. Unable to open file"]
