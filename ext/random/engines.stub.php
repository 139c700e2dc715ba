<?php

namespace Random\Engine;

#[\Kiln\Native, \Kiln\NoDynamicProperties]
final class Mt19937 implements \Random\Engine
{
    public function __construct(?int $seed = null, int $mode = \MT_RAND_MT19937) {}
    public function generate(): string {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
    public function __debugInfo(): array {}
}

#[\Kiln\Native, \Kiln\NoDynamicProperties]
final class PcgOneseq128XslRr64 implements \Random\Engine
{
    public function __construct(string|int|null $seed = null) {}
    #[\Kiln\Alias('Random\Engine\Mt19937::generate')]
    public function generate(): string {}
    public function jump(int $advance): void {}
    #[\Kiln\Alias('Random\Engine\Mt19937::__serialize')]
    public function __serialize(): array {}
    #[\Kiln\Alias('Random\Engine\Mt19937::__unserialize')]
    public function __unserialize(array $data): void {}
    #[\Kiln\Alias('Random\Engine\Mt19937::__debugInfo')]
    public function __debugInfo(): array {}
}

#[\Kiln\Native, \Kiln\NoDynamicProperties]
final class Xoshiro256StarStar implements \Random\Engine
{
    public function __construct(string|int|null $seed = null) {}
    #[\Kiln\Alias('Random\Engine\Mt19937::generate')]
    public function generate(): string {}
    public function jump(): void {}
    public function jumpLong(): void {}
    #[\Kiln\Alias('Random\Engine\Mt19937::__serialize')]
    public function __serialize(): array {}
    #[\Kiln\Alias('Random\Engine\Mt19937::__unserialize')]
    public function __unserialize(array $data): void {}
    #[\Kiln\Alias('Random\Engine\Mt19937::__debugInfo')]
    public function __debugInfo(): array {}
}

#[\Kiln\Native, \Kiln\NoDynamicProperties, \Kiln\NotSerializable]
final class Secure implements \Random\CryptoSafeEngine
{
    #[\Kiln\Alias('Random\Engine\Mt19937::generate')]
    public function generate(): string {}
}
