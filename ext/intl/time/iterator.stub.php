<?php

#[Kiln\Native, Kiln\NotSerializable]
class IntlIterator implements Iterator
{
    #[Kiln\Tentative]
    public function current(): mixed {}
    #[Kiln\Tentative]
    public function key(): mixed {}
    #[Kiln\Tentative]
    public function next(): void {}
    #[Kiln\Tentative]
    public function rewind(): void {}
    #[Kiln\Tentative]
    public function valid(): bool {}
}
