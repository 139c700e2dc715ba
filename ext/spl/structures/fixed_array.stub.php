<?php

#[Kiln\Native]
class SplFixedArray implements IteratorAggregate, ArrayAccess, Countable, JsonSerializable
{
    public function __construct(int $size = 0) {}
    #[Deprecated(since: '8.4', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Kiln\Tentative] public function __wakeup(): void {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
    #[Kiln\Tentative, Kiln\Leaf] public function count(): int {}
    #[Kiln\Tentative] public function toArray(): array {}
    #[Kiln\Tentative] public static function fromArray(array $array, bool $preserveKeys = true): SplFixedArray {}
    #[Kiln\Alias('SplFixedArray::count')]
    #[Kiln\Tentative, Kiln\Leaf] public function getSize(): int {}
    #[Kiln\Tentative] public function setSize(int $size): true {}
    #[Kiln\Tentative] public function offsetExists($index): bool {}
    #[Kiln\Tentative] public function offsetGet($index): mixed {}
    #[Kiln\Tentative] public function offsetSet($index, mixed $value): void {}
    #[Kiln\Tentative] public function offsetUnset($index): void {}
    public function getIterator(): Iterator {}
    #[Kiln\Alias('SplFixedArray::toArray')]
    public function jsonSerialize(): array {}
}
