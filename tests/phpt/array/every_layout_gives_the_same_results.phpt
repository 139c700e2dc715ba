--TEST--
Array functions on lists, records, hashes and arrays with gaps
--FILE--
<?php
$gaps = [5, 'b' => 2, 7, 'c' => '2', 1];
unset($gaps[1]);
$subjects = [[3, 1, 2, 1], ['x' => 3, 'y' => 1, 'Z' => 2], [7 => 'b', -2 => 'a', 'k' => 'c'], $gaps, []];
$operations = [
    'slice' => fn($a) => [array_slice($a, 1, -1), array_slice($a, -2, null, true)],
    'reverse' => fn($a) => [array_reverse($a), array_reverse($a, true)],
    'merge' => fn($a) => [array_merge($a, [9, 'x' => 0]), array_merge([], $a), $a + [1 => 0, 'w' => 1]],
    'chunk' => fn($a) => [array_chunk($a, 2), array_chunk($a, 3, true)],
    'flip' => fn($a) => [array_flip($a), array_count_values($a), array_unique($a), array_change_key_case($a)],
    'pad' => fn($a) => [array_pad($a, 5, 0), array_pad($a, -5, 0)],
    'map' => fn($a) => [array_map(fn($v) => "<$v>", $a), array_filter($a, fn($v) => $v != 1)],
    'ends' => fn($a) => [array_key_first($a), array_last($a), end($a), prev($a), key($a), next($a), next($a), reset($a)],
    'pop' => fn($a) => [array_pop($a), $a[] = 'new', $a],
    'shift' => fn($a) => [array_shift($a), $a[] = 'new', array_unshift($a, 0), $a],
    'splice' => fn($a) => [array_splice($a, 1, 1, ['p', 'q']), $a[] = 'new', $a],
    'sort' => fn($a) => [arsort($a), $a, ksort($a), $a, sort($a), $a],
    'sets' => fn($a) => [array_diff($a, [1, 'a']), array_intersect($a, ['2', 3]), array_diff_key($a, ['x' => 0, 0])],
];
foreach ($operations as $name => $operation) {
    foreach ($subjects as $subject)
        echo $name, ' ', json_encode($operation($subject)), "\n";
}
--EXPECT--
slice [[1,2],{"2":2,"3":1}]
slice [{"y":1},{"y":1,"Z":2}]
slice [["a"],{"-2":"a","k":"c"}]
slice [{"b":2,"c":"2"},{"c":"2","2":1}]
slice [[],[]]
reverse [[1,2,1,3],{"3":1,"2":2,"1":1,"0":3}]
reverse [{"Z":2,"y":1,"x":3},{"Z":2,"y":1,"x":3}]
reverse [{"k":"c","0":"a","1":"b"},{"k":"c","-2":"a","7":"b"}]
reverse [{"0":1,"c":"2","b":2,"1":5},{"2":1,"c":"2","b":2,"0":5}]
reverse [[],[]]
merge [{"0":3,"1":1,"2":2,"3":1,"4":9,"x":0},[3,1,2,1],{"0":3,"1":1,"2":2,"3":1,"w":1}]
merge [{"x":0,"y":1,"Z":2,"0":9},{"x":3,"y":1,"Z":2},{"x":3,"y":1,"Z":2,"1":0,"w":1}]
merge [{"0":"b","1":"a","k":"c","2":9,"x":0},{"0":"b","1":"a","k":"c"},{"7":"b","-2":"a","k":"c","1":0,"w":1}]
merge [{"0":5,"b":2,"c":"2","1":1,"2":9,"x":0},{"0":5,"b":2,"c":"2","1":1},{"0":5,"b":2,"c":"2","2":1,"1":0,"w":1}]
merge [{"0":9,"x":0},[],{"1":0,"w":1}]
chunk [[[3,1],[2,1]],[[3,1,2],{"3":1}]]
chunk [[[3,1],[2]],[{"x":3,"y":1,"Z":2}]]
chunk [[["b","a"],["c"]],[{"7":"b","-2":"a","k":"c"}]]
chunk [[[5,2],["2",1]],[{"0":5,"b":2,"c":"2"},{"2":1}]]
chunk [[],[]]
flip [{"3":0,"1":3,"2":2},{"3":1,"1":2,"2":1},[3,1,2],[3,1,2,1]]
flip [{"3":"x","1":"y","2":"Z"},{"3":1,"1":1,"2":1},{"x":3,"y":1,"Z":2},{"x":3,"y":1,"z":2}]
flip [{"b":7,"a":-2,"c":"k"},{"b":1,"a":1,"c":1},{"7":"b","-2":"a","k":"c"},{"7":"b","-2":"a","k":"c"}]
flip [{"5":0,"2":"c","1":2},{"5":1,"2":2,"1":1},{"0":5,"b":2,"2":1},{"0":5,"b":2,"c":"2","2":1}]
flip [[],[],[],[]]
pad [[3,1,2,1,0],[0,3,1,2,1]]
pad [{"x":3,"y":1,"Z":2,"0":0,"1":0},{"0":0,"1":0,"x":3,"y":1,"Z":2}]
pad [{"0":"b","1":"a","k":"c","2":0,"3":0},{"0":0,"1":0,"2":"b","3":"a","k":"c"}]
pad [{"0":5,"b":2,"c":"2","1":1,"2":0},{"0":0,"1":5,"b":2,"c":"2","2":1}]
pad [[0,0,0,0,0],[0,0,0,0,0]]
map [["<3>","<1>","<2>","<1>"],{"0":3,"2":2}]
map [{"x":"<3>","y":"<1>","Z":"<2>"},{"x":3,"Z":2}]
map [{"7":"<b>","-2":"<a>","k":"<c>"},{"7":"b","-2":"a","k":"c"}]
map [{"0":"<5>","b":"<2>","c":"<2>","2":"<1>"},{"0":5,"b":2,"c":"2"}]
map [[],[]]
ends [0,1,1,2,2,1,false,3]
ends ["x",2,2,1,"y",2,false,3]
ends [7,"c","c","a",-2,"c",false,"b"]
ends [0,1,1,"2","c",1,false,5]
ends [null,null,false,false,null,false,false,false]
pop [1,"new",[3,1,2,"new"]]
pop [2,"new",{"x":3,"y":1,"0":"new"}]
pop ["c","new",{"7":"b","-2":"a","8":"new"}]
pop [1,"new",{"0":5,"b":2,"c":"2","2":"new"}]
pop [null,"new",["new"]]
shift [3,"new",5,[0,1,2,1,"new"]]
shift [3,"new",4,{"0":0,"y":1,"Z":2,"1":"new"}]
shift ["b","new",4,{"0":0,"1":"a","k":"c","2":"new"}]
shift [5,"new",5,{"0":0,"b":2,"c":"2","1":1,"2":"new"}]
shift [null,"new",2,[0,"new"]]
splice [[1],"new",[3,"p","q",2,1,"new"]]
splice [{"y":1},"new",{"x":3,"0":"p","1":"q","Z":2,"2":"new"}]
splice [["a"],"new",{"0":"b","1":"p","2":"q","k":"c","3":"new"}]
splice [{"b":2},"new",{"0":5,"1":"p","2":"q","c":"2","3":1,"4":"new"}]
splice [[],"new",["p","q","new"]]
sort [true,{"0":3,"2":2,"1":1,"3":1},true,[3,1,2,1],true,[1,1,2,3]]
sort [true,{"x":3,"Z":2,"y":1},true,{"Z":2,"x":3,"y":1},true,[1,2,3]]
sort [true,{"k":"c","7":"b","-2":"a"},true,{"-2":"a","7":"b","k":"c"},true,["a","b","c"]]
sort [true,{"0":5,"b":2,"c":"2","2":1},true,{"0":5,"2":1,"b":2,"c":"2"},true,[1,2,"2",5]]
sort [true,[],true,[],true,[]]
sets [{"0":3,"2":2},{"0":3,"2":2},{"1":1,"2":2,"3":1}]
sets [{"x":3,"Z":2},{"x":3,"Z":2},{"y":1,"Z":2}]
sets [{"7":"b","k":"c"},[],{"7":"b","-2":"a","k":"c"}]
sets [{"0":5,"b":2,"c":"2"},{"b":2,"c":"2"},{"b":2,"c":"2","2":1}]
sets [[],[],[]]
