<?php

#[Kiln\Native, Kiln\NotSerializable, Kiln\NoDynamicProperties]
final class Closure
{
    private function __construct() {}
    public static function bind(Closure $closure, ?object $newThis, object|string|null $newScope = "static"): ?Closure {}
    public function bindTo(?object $newThis, object|string|null $newScope = "static"): ?Closure {}
    public function call(object $newThis, #[Kiln\ExtraNamed] mixed ...$args): mixed {}
    public static function fromCallable(#[Kiln\Unchecked] callable $callback): Closure {}
    public static function getCurrent(): Closure {}
}
