<?php
interface Priced
{
    public function price(): int|float;
}

final class Book implements Priced
{
    public function __construct(private int $pages) {}
    public function price(): int|float { return 3 + intdiv($this->pages, 50); }
}

final class Lamp implements Priced
{
    public function price(): int|float { return 20; }
}

function line(Priced $item, $quantity): array
{
    return ['item' => $item::class, 'total' => $item->price() * $quantity];
}

function total(array $items, $quantity)
{
    return array_sum(array_map(fn($item) => line($item, $quantity)['total'], $items));
}

$items = [new Book(120), new Lamp(), new Book(900)];
$sum = 0;
for ($order = 0; $order < 3000; $order++) {
    $sum += total($items, $order < 2000 ? 2 : 0.5);
}
echo $sum, "\n";
