"""Code in which each literal, name and key is new, together with lasting code that meets them all."""

LASTING = """
class Lasting { function __call($name, $arguments) { return $name; } }
function extended(array $record) { $record['last'] = 1; return $record; }
function ask($object, $method) { return $object->$method(); }
"""
CODE = """
const CONSTANT_NNN = NNN;
enum Kind_NNN: string { case Only = 'value_NNN'; }
class Thing_NNN {
    private $hidden_NNN = NNN;
    function statics_NNN() { static STATICS; return ++$s0; }
}
function add_NNN($parameter_NNN) { return $parameter_NNN + CONSTANT_NNN; }
define('DEFINED_' . CONSTANT_NNN, 'text_NNN');
class_alias('Thing_NNN', 'Alias_' . CONSTANT_NNN);
for ($i = $sum = 0; $i < $turns; $i++) {
    $record = extended(['key_NNN' => add_NNN($i)]);
    $sum += $record['key_NNN'] + $record['last'] - $i;
}
$n = (string) CONSTANT_NNN;
$decoded = json_decode("{\\"key_$n\\": $n, \\"last\\": 1}", true);
preg_match('/^(?<group_NNN>x)NNN$/', "x$n", $groups);
try { eval("unexpected_$n unexpected_$n"); } catch (ParseError $error) {}
echo implode(' ', [
    $sum / $turns, $decoded['key_NNN'], $record["key_$n"] - $i, constant("DEFINED_$n"), "add_$n"(1),
    (new ("Alias_$n"))->{"statics_$n"}(), Kind_NNN::from("value_$n")->name, $groups['group_NNN'],
    substr(key((array) new Thing_NNN), -3 - strlen($n)), ask(new Lasting, 'magic_NNN'),
    ask(new Lasting, "magic_$n"), (new class { public $open_NNN = NNN; })->{"open_$n"},
    eval("return 'once_$n';"), (int) str_contains($error->getMessage(), "unexpected_$n")]);
""".replace("STATICS", ", ".join(f"$s{i} = 0" for i in range(20)))
# It takes the code as its request's body.
PAGE = LASTING + "$turns = $_GET['turns']; eval(file_get_contents('php://input'));"


def code(number: int) -> str:
    return CODE.replace("NNN", str(number))


def output(n: int) -> str:
    return f"{n + 1} {n} {n - 1} text_{n} {n + 1} 1 Only x en_{n} magic_{n} magic_{n} {n} once_{n} 1"
