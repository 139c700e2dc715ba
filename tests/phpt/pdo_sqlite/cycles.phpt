--TEST--
Cycles through databases, statements, rows and callbacks are collected
--FILE--
<?php
class Witness { function __destruct() { echo "gone\n"; } }
class Own extends PDOStatement
{
    public $row;
    protected function __construct(private $db) {}
    function names() { return implode(' ', array_keys(get_object_vars($this))); }
}
(function () {
    [$db, $witness] = [PDO::connect('sqlite::memory:'), new Witness];
    $db->createFunction('f', fn() => [$db, $witness]);
    $db->setAttribute(PDO::ATTR_STATEMENT_CLASS, [Own::class, [$db]]);
    $statement = $db->query('SELECT 1');
    $statement->row = $statement->fetch(PDO::FETCH_LAZY);
    $statement->bindParam(1, $statement, PDO::PARAM_LOB);
    echo $statement->names(), "\n";
})();
gc_collect_cycles();
(function () {
    [$db, $witness] = [new SQLite3(':memory:'), new Witness];
    $result = $db->query('SELECT 1');
    $db->setAuthorizer(fn() => [$result, $witness]);
})();
gc_collect_cycles();
echo "end\n";
--EXPECT--
queryString row db
gone
gone
end
