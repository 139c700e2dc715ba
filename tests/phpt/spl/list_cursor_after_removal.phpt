--TEST--
A cursor of SplDoublyLinkedList whose element is removed
--FILE--
<?php
foreach ([0, 1, 2, 3] as $mode) {
    foreach (['shift', 'pop', 'first', 'last'] as $removal) {
        $make = function () use ($mode) {
            $list = new SplDoublyLinkedList;
            $list->setIteratorMode($mode);
            foreach (range(1, 5) as $value) $list[] = $value;
            return $list;
        };
        $remove = fn($list) => match ($removal) {
            'first' => $list->offsetUnset(0),
            'last' => $list->offsetUnset(count($list) - 1),
            default => $list->$removal(),
        };
        echo "$mode $removal: ";
        $list = $make();
        $list->rewind();
        $remove($list);
        for ($i = 0; $i < 3; $i++, $list->next())
            echo json_encode([$list->valid(), $list->current(), $list->key(), count($list)]);
        $list = $make();
        foreach ($list as $key => $value) {
            echo " $key=$value";
            if (count($list)) $remove($list);
        }
        echo ' ', count($list), "\n";
    }
}
--EXPECT--
0 shift: [true,null,0,4][false,null,1,4][false,null,1,4] 0=1 4
0 pop: [true,1,0,4][true,2,1,4][true,3,2,4] 0=1 1=2 2=3 2
0 first: [false,null,0,4][false,null,0,4][false,null,0,4] 0=1 4
0 last: [true,1,0,4][true,2,1,4][true,3,2,4] 0=1 1=2 2=3 2
1 shift: [true,null,0,4][false,null,0,3][false,null,0,3] 0=1 3
1 pop: [true,1,0,4][true,2,0,3][true,3,0,2] 0=1 0=2 0=3 0
1 first: [false,null,0,4][false,null,0,4][false,null,0,4] 0=1 3
1 last: [true,1,0,4][true,2,0,3][true,3,0,2] 0=1 0=2 0=3 0
2 shift: [true,5,4,4][true,4,3,4][true,3,2,4] 4=5 3=4 2=3 2
2 pop: [true,null,4,4][false,null,3,4][false,null,3,4] 4=5 4
2 first: [false,null,4,4][false,null,4,4][false,null,4,4] 4=5 4
2 last: [true,5,4,4][true,4,3,4][true,3,2,4] 4=5 3=4 2=3 2
3 shift: [true,5,4,4][true,4,3,3][true,3,2,2] 4=5 3=4 2=3 0
3 pop: [true,null,4,4][false,null,3,3][false,null,3,3] 4=5 3
3 first: [false,null,4,4][false,null,4,4][false,null,4,4] 4=5 3
3 last: [true,5,4,4][true,4,3,3][true,3,2,2] 4=5 3=4 2=3 0
