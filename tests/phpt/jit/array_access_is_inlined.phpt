--TEST--
ArrayAccess methods and SplFixedArray elements in hot code, with late surprises
--FILE--
<?php
class Row implements ArrayAccess {
    private array $cells = [];
    function offsetGet($key): mixed { return $key === 2990 ? throw new Exception("no $key") : $this->cells[$key]; }
    function offsetSet($key, $value): void { if ($key === null) $this->cells[] = $value; else $this->cells[$key] = $value; }
    function offsetExists($key): bool { return isset($this->cells[$key]); }
    function offsetUnset($key): void { unset($this->cells[$key]); }
    function __destruct() { echo "row freed\n"; }
}
class Sheet { public Row $row; public SplFixedArray $grid; }
function fill(Sheet $sheet, int $i) {
    $sheet->row[] = $i < 2980 ? $i : "text $i";
    $sheet->grid[$i % 3][$i % 2] = $sheet->row[$i];
    $row = $sheet->row;
    $row[$i] = [$row[$i]];
    unset($row[$i - 1]);
    return $sheet->grid[$i % 3][$i < 2995 ? $i % 2 : 2];
}
$sheet = new Sheet;
$sheet->row = new Row;
$sheet->grid = SplFixedArray::fromArray([new SplFixedArray(2), new SplFixedArray(2), new SplFixedArray(2)]);
for ($i = 0; $i < 2996; $i++) {
    try { $last = fill($sheet, $i); } catch (Exception $error) { echo $error->getMessage(), " after $last\n"; }
}
--EXPECT--
no 2990 after text 2989
Index invalid or out of range after text 2994
row freed
