--TEST--
Fetch modes, attributes and statement classes, with their errors
--FILE--
<?php
require __DIR__ . '/show.inc';
$db = new PDO('sqlite::memory:');
$q = fn($sql = 'SELECT 1 a, 2 b UNION SELECT 1, 3') => $db->query($sql);
class Hidden extends PDOStatement { public $mark; protected function __construct($mark = null) { $this->mark = $mark; } }
class Open extends PDOStatement { function __construct() {} }
class Pair { public $a, $b, $seen; function __construct() { $this->seen = $this->b; } }
foreach ([0, 1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 12, 13, 32, 64, 128, 2 | 128, 7 | 32, 7 | 64] as $mode) {
    echo "mode $mode\n";
    show(fn() => $q()->fetch($mode), fn() => $q()->fetchAll($mode));
}
show(
    fn() => [$q()->fetchAll(7 | 32, 1), $q()->fetchAll(7 | 64, 1), $q()->fetchAll(10, 'max')],
    fn() => [$q()->fetchAll(8, 'Pair'), $q()->fetchAll(8 | 256, 'Pair'), $q("SELECT 'Pair', 4 b")->fetch(8 | 128)],
    fn() => $q()->fetchAll(8, 'stdClass', [1]),
    fn() => $q()->setFetchMode(7),
    fn() => $db->query('SELECT 1', 8, 'Missing'),
    fn() => $q('SELECT 1')->fetchAll(12),
    fn() => $db->prepare('SELECT 1', [PDO::ATTR_STATEMENT_CLASS => ['Hidden', [5]]]),
    fn() => $db->setAttribute(PDO::ATTR_STATEMENT_CLASS, ['Open']),
    fn() => $db->setAttribute(PDO::ATTR_STRINGIFY_FETCHES, 'x'),
    fn() => $q()->bindColumn('missing', $column),
    fn() => $q()->nextRowset(),
    fn() => new PDO('nothing:')
);
--EXPECT--
mode 0
{"a":1,"0":1,"b":2,"1":2}
[{"a":1,"0":1,"b":2,"1":2},{"a":1,"0":1,"b":3,"1":3}]
mode 1
{}
ValueError(0): PDOStatement::fetchAll(): Argument #1 ($mode) PDO::FETCH_LAZY cannot be used with PDOStatement::fetchAll()
mode 2
{"a":1,"b":2}
[{"a":1,"b":2},{"a":1,"b":3}]
mode 3
[1,2]
[[1,2],[1,3]]
mode 5
{"a":1,"b":2}
[{"a":1,"b":2},{"a":1,"b":3}]
mode 6
true
[true,true]
mode 7
1
[1,1]
mode 8
PDOException(HY000): SQLSTATE[HY000]: General error: No fetch class specified
[{"a":1,"b":2},{"a":1,"b":3}]
mode 9
PDOException(HY000): SQLSTATE[HY000]: General error: No fetch-into object specified.
ValueError(0): PDOStatement::fetchAll(): Argument #1 ($mode) PDO::FETCH_INTO cannot be used with PDOStatement::fetchAll()
mode 10
ValueError(0): PDOStatement::fetch(): Argument #1 ($mode) PDO::FETCH_FUNC can only be used with PDOStatement::fetchAll()
ArgumentCountError(0): PDOStatement::fetchAll() expects exactly 2 argument for PDO::FETCH_FUNC, 1 given
mode 11
{"a":1,"b":2}
[{"a":1,"b":2},{"a":1,"b":3}]
mode 12
{"1":2}
{"1":3}
mode 13
ValueError(0): PDOStatement::fetch(): Argument #1 ($mode) must be a bitmask of PDO::FETCH_* constants
ValueError(0): PDOStatement::fetchAll(): Argument #1 ($mode) must be a bitmask of PDO::FETCH_* constants
mode 32
{"a":1,"0":1,"b":2,"1":2}
{"1":[{"b":2,"1":2},{"b":3,"1":3}]}
mode 64
{"a":1,"0":1,"b":2,"1":2}
{"1":{"b":3,"1":3}}
mode 128
{"a":1,"0":1,"b":2,"1":2}
[{"a":1,"0":1,"b":2,"1":2},{"a":1,"0":1,"b":3,"1":3}]
mode 130
ValueError(0): PDOStatement::fetch(): Argument #1 ($mode) cannot use PDO::FETCH_CLASSTYPE, PDO::FETCH_PROPS_LATE, or PDO::FETCH_SERIALIZE fetch flags with a fetch mode other than PDO::FETCH_CLASS
ValueError(0): PDOStatement::fetchAll(): Argument #1 ($mode) cannot use PDO::FETCH_CLASSTYPE, PDO::FETCH_PROPS_LATE, or PDO::FETCH_SERIALIZE fetch flags with a fetch mode other than PDO::FETCH_CLASS
mode 39
1
{"1":[2,3]}
mode 71
1
{"1":3}
[{"2":[1],"3":[1]},{"1":3},[2,3]]
[[{"a":1,"b":2,"seen":2},{"a":1,"b":3,"seen":3}],[{"a":1,"b":2,"seen":null},{"a":1,"b":3,"seen":null}],{"a":null,"b":4,"seen":4}]
ValueError(0): PDOStatement::fetchAll(): Argument #3 must be empty when class provided in argument #2 ($class) does not have a constructor
ArgumentCountError(0): PDOStatement::setFetchMode() expects exactly 2 arguments for the fetch mode provided, 1 given
TypeError(0): PDO::query(): Argument #3 must be a valid class
PDOException(HY000): SQLSTATE[HY000]: General error: PDO::FETCH_KEY_PAIR fetch mode requires the result set to contain exactly 2 columns.
{"queryString":"SELECT 1","mark":5}
TypeError(0): PDO::setAttribute(): Argument #2 ($value) User-supplied statement class cannot have a public constructor
TypeError(0): Attribute value must be of type bool for selected attribute, string given
PDOException(HY000): SQLSTATE[HY000]: General error: Did not find column name 'missing' in the defined columns; it will not be bound
PDOException(IM001): SQLSTATE[IM001]: Driver does not support this function: driver does not support multiple rowsets
PDOException(0): could not find driver
