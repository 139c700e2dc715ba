<?php

#[Attribute(Attribute::TARGET_CLASS)]
final class Attribute
{
    const int TARGET_CLASS = 1;
    const int TARGET_FUNCTION = 2;
    const int TARGET_METHOD = 4;
    const int TARGET_PROPERTY = 8;
    const int TARGET_CLASS_CONSTANT = 16;
    const int TARGET_PARAMETER = 32;
    const int TARGET_CONSTANT = 64;
    const int TARGET_ALL = 127;
    const int IS_REPEATABLE = 128;

    public int $flags;

    public function __construct(int $flags = Attribute::TARGET_ALL) {}
}

#[Attribute(Attribute::TARGET_METHOD)]
final class ReturnTypeWillChange
{
    public function __construct() {}
}

#[Attribute(Attribute::TARGET_CLASS)]
final class AllowDynamicProperties
{
    #[Kiln\Alias('ReturnTypeWillChange::__construct')] public function __construct() {}
}

#[Attribute(Attribute::TARGET_PARAMETER), Kiln\NoDynamicProperties]
final class SensitiveParameter
{
    #[Kiln\Alias('ReturnTypeWillChange::__construct')] public function __construct() {}
}

#[Kiln\Native, Kiln\NoDynamicProperties, Kiln\NotSerializable]
final class SensitiveParameterValue
{
    private readonly mixed $value;

    public function __construct(mixed $value) {}
    public function getValue(): mixed {}
    public function __debugInfo(): array {}
}

#[Attribute(Attribute::TARGET_METHOD | Attribute::TARGET_PROPERTY), Kiln\NoDynamicProperties]
final class Override
{
    #[Kiln\Alias('ReturnTypeWillChange::__construct')] public function __construct() {}
}

#[Attribute(Attribute::TARGET_METHOD | Attribute::TARGET_FUNCTION | Attribute::TARGET_CLASS_CONSTANT
    | Attribute::TARGET_CONSTANT | Attribute::TARGET_CLASS), Kiln\NoDynamicProperties]
final class Deprecated
{
    public readonly ?string $message;
    public readonly ?string $since;

    public function __construct(?string $message = null, ?string $since = null) {}
}

#[Attribute(Attribute::TARGET_METHOD | Attribute::TARGET_FUNCTION), Kiln\NoDynamicProperties]
final class NoDiscard
{
    public readonly ?string $message;

    public function __construct(?string $message = null) {}
}

#[Attribute(Attribute::TARGET_ALL), Kiln\NoDynamicProperties]
final class DelayedTargetValidation {}
