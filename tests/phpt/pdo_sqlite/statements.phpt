--TEST--
PDO binds, fetches in each mode, and reports errors
--FILE--
<?php
function show(Closure $action) {
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $e) {
        echo get_class($e), ': ', $e->getMessage(), ' ', json_encode([$e->getCode(), $e->errorInfo ?? 0]), "\n";
    }
}
class Item {
    public $id, $kind, $price;
    function __construct(public $tag = null) { $this->kind = strtoupper($this->kind ?? 'unset'); }
}
$db = new PDO('sqlite::memory:');
show(fn() => [$db->errorCode(), $db->exec('create table item (id integer primary key, kind text, price real)')]);
$insert = $db->prepare('insert into item (kind, price) values (:kind, :price)');
$insert->bindParam('kind', $kind);
$insert->bindValue(':price', 1.5);
foreach (['cup', 'jug', 'cup'] as $kind) $insert->execute();
show(fn() => [$insert->rowCount(), $db->lastInsertId(), $db->quote("it's")]);
$all = fn(...$mode) => show(fn() => $db->query('select kind, id from item')->fetchAll(...$mode));
foreach ([PDO::FETCH_BOTH, PDO::FETCH_ASSOC, PDO::FETCH_NUM, PDO::FETCH_OBJ, PDO::FETCH_KEY_PAIR, PDO::FETCH_COLUMN,
          PDO::FETCH_GROUP | PDO::FETCH_COLUMN, PDO::FETCH_UNIQUE | PDO::FETCH_ASSOC] as $mode) $all($mode);
$all(PDO::FETCH_CLASS, 'Item', ['t']);
$all(PDO::FETCH_CLASS | PDO::FETCH_PROPS_LATE, 'Item');
$all(PDO::FETCH_FUNC, fn($kind, $id) => "$id$kind");
$all(PDO::FETCH_ASSOC, 1);
show(fn() => iterator_to_array($db->query('select id from item', PDO::FETCH_NUM)));
show(fn() => $db->query("select 1 a, null a, x'41' a")->fetch(PDO::FETCH_NAMED));
$select = $db->prepare('select id, price from item where id > ?');
$select->execute([2]);
$select->bindColumn('id', $id);
show(fn() => [$select->getColumnMeta(1), $select->fetch(PDO::FETCH_BOUND), $select->fetch()]);
var_dump($id);
$db->beginTransaction();
show(fn() => [$db->exec('delete from item'), $db->inTransaction(), $db->rollBack()]);
show(fn() => $db->query('select count(*) from item')->fetchColumn());
show(fn() => $db->commit());
show(fn() => $db->prepare('insert into item (id) values (?)')->execute([1]));
show(fn() => $select->execute([1, 2]));
show(fn() => new PDO('sqlite:/nowhere/at/all'));
$db->setAttribute(PDO::ATTR_ERRMODE, PDO::ERRMODE_SILENT);
show(fn() => [$db->query('select * from missing'), $db->errorInfo()]);
--EXPECT--
[null,0]
[1,"3","'it''s'"]
[{"kind":"cup","0":"cup","id":1,"1":1},{"kind":"jug","0":"jug","id":2,"1":2},{"kind":"cup","0":"cup","id":3,"1":3}]
[{"kind":"cup","id":1},{"kind":"jug","id":2},{"kind":"cup","id":3}]
[["cup",1],["jug",2],["cup",3]]
[{"kind":"cup","id":1},{"kind":"jug","id":2},{"kind":"cup","id":3}]
{"cup":3,"jug":2}
["cup","jug","cup"]
{"cup":[1,3],"jug":[2]}
{"cup":{"id":3},"jug":{"id":2}}
[{"id":1,"kind":"CUP","price":null,"tag":"t"},{"id":2,"kind":"JUG","price":null,"tag":"t"},{"id":3,"kind":"CUP","price":null,"tag":"t"}]
[{"id":1,"kind":"cup","price":null,"tag":null},{"id":2,"kind":"jug","price":null,"tag":null},{"id":3,"kind":"cup","price":null,"tag":null}]
["1cup","2jug","3cup"]
ArgumentCountError: PDOStatement::fetchAll() expects exactly 1 argument for the fetch mode provided, 2 given [0,0]
[[1],[2],[3]]
{"a":[1,null,"A"]}
[{"native_type":"double","pdo_type":2,"sqlite:decl_type":"REAL","table":"item","flags":[],"name":"price","len":-1,"precision":0},true,false]
string(1) "3"
[3,true,true]
3
PDOException: There is no active transaction [0,0]
PDOException: SQLSTATE[23000]: Integrity constraint violation: 19 UNIQUE constraint failed: item.id ["23000",["23000",19,"UNIQUE constraint failed: item.id"]]
PDOException: SQLSTATE[HY000]: General error: 25 column index out of range ["HY000",["HY000",25,"column index out of range"]]
PDOException: SQLSTATE[HY000] [14] unable to open database file [14,["HY000",14,"unable to open database file"]]
[false,["HY000",1,"no such table: missing"]]
