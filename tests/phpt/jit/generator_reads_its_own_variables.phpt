--TEST--
compact, extract and get_defined_vars see a generator's variables when compiled code resumes it
--FILE--
<?php
function steps($mine) {
    yield 1;
    extract(['mine' => $mine + 1]);
    yield implode(',', array_keys(get_defined_vars()));
    yield compact('mine')['mine'] - $mine;
}
function drive() {
    $seen = [];
    for ($mine = 0; $mine < 1000; $mine++) {
        foreach (steps($mine) as $value)
            $seen[$value] = ($seen[$value] ?? 0) + 1;
    }
    echo json_encode($seen), "\n";
}
drive();
--EXPECT--
{"1":1000,"mine":1000,"0":1000}
