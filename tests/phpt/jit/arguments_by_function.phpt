--TEST--
func_num_args and func_get_args in compiled code
--FILE--
<?php
function all() { $all = func_get_args(); $all[] = 'own'; return [func_num_args(), $all, func_get_args()]; }
function some($first, $second = 0) { $first = 'changed'; return [func_num_args(), func_get_args()]; }
function rest($first, ...$rest) { return [func_num_args(), func_get_args()]; }
for ($i = 0; $i < 3000; $i++) {
    $seen = json_encode([all(), all("a$i", [$i]), some(1), some(1, 2, "c$i"), rest(1), rest(1, 2, 3), rest(1, 2, key: 3)]);
}
echo $seen;
--EXPECT--
[[0,["own"],[]],[2,["a2999",[2999],"own"],["a2999",[2999]]],[1,["changed"]],[3,["changed",2,"c2999"]],[1,[1]],[3,[1,2,3]],[2,[1,2]]]
