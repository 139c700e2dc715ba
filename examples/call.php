<?php
// The program of docs/following-a-call.md.

class Counter
{
    public int $total = 0;

    function b(int $c): void
    {
        $this->total += $c;
    }
}

function add($a, $c)
{
    $a->b($c);
}

$counter = new Counter;
for ($i = 0; $i < 1000; $i++) {
    add($counter, $i);
}
echo $counter->total, "\n";
