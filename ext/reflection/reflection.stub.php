<?php

class ReflectionException extends Exception {}

class Reflection
{
    #[Kiln\Tentative] public static function getModifierNames(int $modifiers): array {}
}

interface Reflector extends Stringable {}

#[Kiln\Native, Kiln\NotSerializable]
abstract class ReflectionFunctionAbstract implements Reflector
{
    public string $name;

    #[Kiln\Alias('ReflectionClass::__clone')] private function __clone(): void {}
    #[Kiln\Tentative] public function inNamespace(): bool {}
    #[Kiln\Tentative] public function isClosure(): bool {}
    #[Kiln\Tentative] public function isDeprecated(): bool {}
    #[Kiln\Tentative] public function isInternal(): bool {}
    #[Kiln\Tentative] public function isUserDefined(): bool {}
    #[Kiln\Tentative] public function isGenerator(): bool {}
    #[Kiln\Tentative] public function isVariadic(): bool {}
    #[Kiln\Tentative] public function isStatic(): bool {}
    #[Kiln\Tentative] public function getClosureThis(): ?object {}
    #[Kiln\Tentative] public function getClosureScopeClass(): ?ReflectionClass {}
    #[Kiln\Tentative] public function getClosureCalledClass(): ?ReflectionClass {}
    public function getClosureUsedVariables(): array {}
    #[Kiln\Tentative] public function getDocComment(): string|false {}
    #[Kiln\Tentative] public function getEndLine(): int|false {}
    #[Kiln\Tentative] public function getExtension(): ?ReflectionExtension {}
    #[Kiln\Tentative] public function getExtensionName(): string|false {}
    #[Kiln\Tentative] public function getFileName(): string|false {}
    #[Kiln\Tentative] public function getName(): string {}
    #[Kiln\Tentative] public function getNamespaceName(): string {}
    #[Kiln\Tentative] public function getNumberOfParameters(): int {}
    #[Kiln\Tentative] public function getNumberOfRequiredParameters(): int {}
    #[Kiln\Tentative] public function getParameters(): array {}
    #[Kiln\Tentative] public function getShortName(): string {}
    #[Kiln\Tentative] public function getStartLine(): int|false {}
    #[Kiln\Tentative] public function getStaticVariables(): array {}
    #[Kiln\Tentative] public function returnsReference(): bool {}
    #[Kiln\Tentative] public function hasReturnType(): bool {}
    #[Kiln\Tentative] public function getReturnType(): ?ReflectionType {}
    public function hasTentativeReturnType(): bool {}
    public function getTentativeReturnType(): ?ReflectionType {}
    public function getAttributes(?string $name = null, int $flags = 0): array {}
}

class ReflectionFunction extends ReflectionFunctionAbstract
{
    const int IS_DEPRECATED = 2048;

    public function __construct(Closure|string $function) {}
    public function __toString(): string {}
    public function isAnonymous(): bool {}
    #[Deprecated(since: '8.0', message: 'as ReflectionFunction can no longer be constructed for disabled functions')]
    #[Kiln\Tentative] public function isDisabled(): bool {}
    #[Kiln\Tentative] public function invoke(#[Kiln\ExtraNamed] mixed ...$args): mixed {}
    #[Kiln\Tentative] public function invokeArgs(array $args): mixed {}
    #[Kiln\Tentative] public function getClosure(): Closure {}
}

#[Kiln\Native, Kiln\NotSerializable, Kiln\NoDynamicProperties]
final class ReflectionGenerator
{
    public function __construct(Generator $generator) {}
    public function getExecutingLine(): int {}
    public function getExecutingFile(): string {}
    public function getTrace(int $options = DEBUG_BACKTRACE_PROVIDE_OBJECT): array {}
    public function getFunction(): ReflectionFunctionAbstract {}
    public function getThis(): ?object {}
    public function getExecutingGenerator(): Generator {}
    public function isClosed(): bool {}
}

#[Kiln\Native, Kiln\NotSerializable]
class ReflectionParameter implements Reflector
{
    public string $name;

    #[Kiln\Alias('ReflectionClass::__clone')] private function __clone(): void {}
    public function __construct($function, string|int $param) {}
    public function __toString(): string {}
    #[Kiln\Tentative] public function getName(): string {}
    #[Kiln\Tentative] public function isPassedByReference(): bool {}
    #[Kiln\Tentative] public function canBePassedByValue(): bool {}
    #[Kiln\Tentative] public function getDeclaringFunction(): ReflectionFunctionAbstract {}
    #[Kiln\Tentative] public function getDeclaringClass(): ?ReflectionClass {}
    #[Deprecated(since: '8.0', message: 'use ReflectionParameter::getType() instead')]
    #[Kiln\Tentative] public function getClass(): ?ReflectionClass {}
    #[Kiln\Tentative] public function hasType(): bool {}
    #[Kiln\Tentative] public function getType(): ?ReflectionType {}
    #[Deprecated(since: '8.0', message: 'use ReflectionParameter::getType() instead')]
    #[Kiln\Tentative] public function isArray(): bool {}
    #[Deprecated(since: '8.0', message: 'use ReflectionParameter::getType() instead')]
    #[Kiln\Tentative] public function isCallable(): bool {}
    #[Kiln\Tentative] public function allowsNull(): bool {}
    #[Kiln\Tentative] public function getPosition(): int {}
    #[Kiln\Tentative] public function isOptional(): bool {}
    #[Kiln\Tentative] public function isDefaultValueAvailable(): bool {}
    #[Kiln\Tentative] public function getDefaultValue(): mixed {}
    #[Kiln\Tentative] public function isDefaultValueConstant(): bool {}
    #[Kiln\Tentative] public function getDefaultValueConstantName(): ?string {}
    #[Kiln\Tentative] public function isVariadic(): bool {}
    public function isPromoted(): bool {}
    public function getAttributes(?string $name = null, int $flags = 0): array {}
}

#[Kiln\Native, Kiln\NotSerializable]
abstract class ReflectionType implements Stringable
{
    #[Kiln\Alias('ReflectionClass::__clone')] private function __clone(): void {}
    #[Kiln\Tentative] public function allowsNull(): bool {}
    public function __toString(): string {}
}

class ReflectionNamedType extends ReflectionType
{
    #[Kiln\Tentative] public function getName(): string {}
    #[Kiln\Tentative] public function isBuiltin(): bool {}
}

class ReflectionUnionType extends ReflectionType
{
    public function getTypes(): array {}
}

class ReflectionIntersectionType extends ReflectionType
{
    #[Kiln\Alias('ReflectionUnionType::getTypes')] public function getTypes(): array {}
}

class ReflectionMethod extends ReflectionFunctionAbstract
{
    const int IS_STATIC = 16;
    const int IS_PUBLIC = 1;
    const int IS_PROTECTED = 2;
    const int IS_PRIVATE = 4;
    const int IS_ABSTRACT = 64;
    const int IS_FINAL = 32;

    public string $class;

    public function __construct(object|string $objectOrMethod, ?string $method = null) {}
    public static function createFromMethodName(string $method): static {}
    public function __toString(): string {}
    #[Kiln\Tentative] public function isPublic(): bool {}
    #[Kiln\Tentative] public function isPrivate(): bool {}
    #[Kiln\Tentative] public function isProtected(): bool {}
    #[Kiln\Tentative] public function isAbstract(): bool {}
    #[Kiln\Tentative] public function isFinal(): bool {}
    #[Kiln\Tentative] public function isConstructor(): bool {}
    #[Kiln\Tentative] public function isDestructor(): bool {}
    #[Kiln\Tentative] public function getClosure(?object $object = null): Closure {}
    #[Kiln\Tentative] public function getModifiers(): int {}
    #[Kiln\Tentative] public function invoke(?object $object, #[Kiln\ExtraNamed] mixed ...$args): mixed {}
    #[Kiln\Tentative] public function invokeArgs(?object $object, array $args): mixed {}
    #[Kiln\Tentative] public function getDeclaringClass(): ReflectionClass {}
    #[Kiln\Tentative] public function getPrototype(): ReflectionMethod {}
    public function hasPrototype(): bool {}
    #[Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.1')]
    #[Kiln\Tentative] public function setAccessible(bool $accessible): void {}
}

#[Kiln\Native, Kiln\NotSerializable]
class ReflectionClass implements Reflector
{
    const int IS_IMPLICIT_ABSTRACT = 16;
    const int IS_EXPLICIT_ABSTRACT = 64;
    const int IS_FINAL = 32;
    const int IS_READONLY = 65536;
    const int SKIP_INITIALIZATION_ON_SERIALIZE = 8;
    const int SKIP_DESTRUCTOR = 16;

    public string $name;

    private function __clone(): void {}
    public function __construct(object|string $objectOrClass) {}
    public function __toString(): string {}
    #[Kiln\Tentative] public function getName(): string {}
    #[Kiln\Tentative] public function isInternal(): bool {}
    #[Kiln\Tentative] public function isUserDefined(): bool {}
    #[Kiln\Tentative] public function isAnonymous(): bool {}
    #[Kiln\Tentative] public function isInstantiable(): bool {}
    #[Kiln\Tentative] public function isCloneable(): bool {}
    #[Kiln\Tentative] public function getFileName(): string|false {}
    #[Kiln\Tentative] public function getStartLine(): int|false {}
    #[Kiln\Tentative] public function getEndLine(): int|false {}
    #[Kiln\Tentative] public function getDocComment(): string|false {}
    #[Kiln\Tentative] public function getConstructor(): ?ReflectionMethod {}
    #[Kiln\Tentative] public function hasMethod(string $name): bool {}
    #[Kiln\Tentative] public function getMethod(string $name): ReflectionMethod {}
    #[Kiln\Tentative] public function getMethods(?int $filter = null): array {}
    #[Kiln\Tentative] public function hasProperty(string $name): bool {}
    #[Kiln\Tentative] public function getProperty(string $name): ReflectionProperty {}
    #[Kiln\Tentative] public function getProperties(?int $filter = null): array {}
    #[Kiln\Tentative] public function hasConstant(string $name): bool {}
    #[Kiln\Tentative] public function getConstants(?int $filter = null): array {}
    #[Kiln\Tentative] public function getReflectionConstants(?int $filter = null): array {}
    #[Kiln\Tentative] public function getConstant(string $name): mixed {}
    #[Kiln\Tentative] public function getReflectionConstant(string $name): ReflectionClassConstant|false {}
    #[Kiln\Tentative] public function getInterfaces(): array {}
    #[Kiln\Tentative] public function getInterfaceNames(): array {}
    #[Kiln\Tentative] public function isInterface(): bool {}
    #[Kiln\Tentative] public function getTraits(): array {}
    #[Kiln\Tentative] public function getTraitNames(): array {}
    #[Kiln\Tentative] public function getTraitAliases(): array {}
    #[Kiln\Tentative] public function isTrait(): bool {}
    public function isEnum(): bool {}
    #[Kiln\Tentative] public function isAbstract(): bool {}
    #[Kiln\Tentative] public function isFinal(): bool {}
    public function isReadOnly(): bool {}
    #[Kiln\Tentative] public function getModifiers(): int {}
    #[Kiln\Tentative] public function isInstance(object $object): bool {}
    #[Kiln\Tentative] public function newInstance(#[Kiln\ExtraNamed] mixed ...$args): object {}
    #[Kiln\Tentative] public function newInstanceWithoutConstructor(): object {}
    #[Kiln\Tentative] public function newInstanceArgs(array $args = []): ?object {}
    public function newLazyGhost(callable $initializer, int $options = 0): object {}
    public function newLazyProxy(callable $factory, int $options = 0): object {}
    public function resetAsLazyGhost(object $object, callable $initializer, int $options = 0): void {}
    public function resetAsLazyProxy(object $object, callable $factory, int $options = 0): void {}
    public function initializeLazyObject(object $object): object {}
    public function isUninitializedLazyObject(object $object): bool {}
    public function markLazyObjectAsInitialized(object $object): object {}
    public function getLazyInitializer(object $object): ?callable {}
    #[Kiln\Tentative] public function getParentClass(): ReflectionClass|false {}
    #[Kiln\Tentative] public function isSubclassOf(ReflectionClass|string $class): bool {}
    #[Kiln\Tentative] public function getStaticProperties(): array {}
    #[Kiln\Tentative]
    public function getStaticPropertyValue(string $name, mixed $default = UNKNOWN): mixed {}
    #[Kiln\Tentative] public function setStaticPropertyValue(string $name, mixed $value): void {}
    #[Kiln\Tentative] public function getDefaultProperties(): array {}
    #[Kiln\Tentative] public function isIterable(): bool {}
    #[Kiln\Tentative, Kiln\Alias('ReflectionClass::isIterable')] public function isIterateable(): bool {}
    #[Kiln\Tentative] public function implementsInterface(ReflectionClass|string $interface): bool {}
    #[Kiln\Tentative] public function getExtension(): ?ReflectionExtension {}
    #[Kiln\Tentative] public function getExtensionName(): string|false {}
    #[Kiln\Tentative] public function inNamespace(): bool {}
    #[Kiln\Tentative] public function getNamespaceName(): string {}
    #[Kiln\Tentative] public function getShortName(): string {}
    public function getAttributes(?string $name = null, int $flags = 0): array {}
}

class ReflectionObject extends ReflectionClass
{
    public function __construct(object $object) {}
}

#[Kiln\Native, Kiln\NotSerializable]
class ReflectionProperty implements Reflector
{
    const int IS_STATIC = 16;
    const int IS_READONLY = 128;
    const int IS_PUBLIC = 1;
    const int IS_PROTECTED = 2;
    const int IS_PRIVATE = 4;
    const int IS_ABSTRACT = 64;
    const int IS_PROTECTED_SET = 2048;
    const int IS_PRIVATE_SET = 4096;
    const int IS_VIRTUAL = 512;
    const int IS_FINAL = 32;

    public string $name;
    public string $class;

    #[Kiln\Alias('ReflectionClass::__clone')] private function __clone(): void {}
    public function __construct(object|string $class, string $property) {}
    public function __toString(): string {}
    #[Kiln\Tentative] public function getName(): string {}
    public function getMangledName(): string {}
    #[Kiln\Tentative] public function getValue(?object $object = null): mixed {}
    #[Kiln\Tentative] public function setValue(mixed $objectOrValue, mixed $value = UNKNOWN): void {}
    public function getRawValue(object $object): mixed {}
    public function setRawValue(object $object, mixed $value): void {}
    public function setRawValueWithoutLazyInitialization(object $object, mixed $value): void {}
    public function skipLazyInitialization(object $object): void {}
    public function isLazy(object $object): bool {}
    #[Kiln\Tentative] public function isInitialized(?object $object = null): bool {}
    #[Kiln\Tentative] public function isPublic(): bool {}
    #[Kiln\Tentative] public function isPrivate(): bool {}
    #[Kiln\Tentative] public function isProtected(): bool {}
    public function isPrivateSet(): bool {}
    public function isProtectedSet(): bool {}
    #[Kiln\Tentative] public function isStatic(): bool {}
    public function isReadOnly(): bool {}
    #[Kiln\Tentative] public function isDefault(): bool {}
    public function isDynamic(): bool {}
    public function isAbstract(): bool {}
    public function isVirtual(): bool {}
    public function isPromoted(): bool {}
    #[Kiln\Tentative] public function getModifiers(): int {}
    #[Kiln\Tentative] public function getDeclaringClass(): ReflectionClass {}
    #[Kiln\Tentative] public function getDocComment(): string|false {}
    #[Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.1')]
    #[Kiln\Tentative, Kiln\Alias('ReflectionMethod::setAccessible')]
    public function setAccessible(bool $accessible): void {}
    #[Kiln\Tentative] public function getType(): ?ReflectionType {}
    public function getSettableType(): ?ReflectionType {}
    #[Kiln\Tentative] public function hasType(): bool {}
    public function hasDefaultValue(): bool {}
    #[Kiln\Tentative] public function getDefaultValue(): mixed {}
    public function getAttributes(?string $name = null, int $flags = 0): array {}
    public function hasHooks(): bool {}
    public function getHooks(): array {}
    public function hasHook(PropertyHookType $type): bool {}
    public function getHook(PropertyHookType $type): ?ReflectionMethod {}
    public function isFinal(): bool {}
}

#[Kiln\Native, Kiln\NotSerializable]
class ReflectionClassConstant implements Reflector
{
    const int IS_PUBLIC = 1;
    const int IS_PROTECTED = 2;
    const int IS_PRIVATE = 4;
    const int IS_FINAL = 32;

    public string $name;
    public string $class;

    #[Kiln\Alias('ReflectionClass::__clone')] private function __clone(): void {}
    public function __construct(object|string $class, string $constant) {}
    public function __toString(): string {}
    #[Kiln\Tentative] public function getName(): string {}
    #[Kiln\Tentative] public function getValue(): mixed {}
    #[Kiln\Tentative] public function isPublic(): bool {}
    #[Kiln\Tentative] public function isPrivate(): bool {}
    #[Kiln\Tentative] public function isProtected(): bool {}
    public function isFinal(): bool {}
    #[Kiln\Tentative] public function getModifiers(): int {}
    #[Kiln\Tentative] public function getDeclaringClass(): ReflectionClass {}
    #[Kiln\Tentative] public function getDocComment(): string|false {}
    public function getAttributes(?string $name = null, int $flags = 0): array {}
    public function isEnumCase(): bool {}
    public function isDeprecated(): bool {}
    public function hasType(): bool {}
    public function getType(): ?ReflectionType {}
}

#[Kiln\Native, Kiln\NotSerializable]
class ReflectionExtension implements Reflector
{
    public string $name;

    #[Kiln\Alias('ReflectionClass::__clone')] private function __clone(): void {}
    public function __construct(string $name) {}
    public function __toString(): string {}
    #[Kiln\Tentative] public function getName(): string {}
    #[Kiln\Tentative] public function getVersion(): ?string {}
    #[Kiln\Tentative] public function getFunctions(): array {}
    #[Kiln\Tentative] public function getConstants(): array {}
    #[Kiln\Tentative] public function getINIEntries(): array {}
    #[Kiln\Tentative] public function getClasses(): array {}
    #[Kiln\Tentative] public function getClassNames(): array {}
    #[Kiln\Tentative] public function getDependencies(): array {}
    #[Kiln\Tentative] public function info(): void {}
    #[Kiln\Tentative] public function isPersistent(): bool {}
    #[Kiln\Tentative] public function isTemporary(): bool {}
}

#[Kiln\Native, Kiln\NotSerializable]
class ReflectionZendExtension implements Reflector
{
    public string $name;

    #[Kiln\Alias('ReflectionClass::__clone')] private function __clone(): void {}
    public function __construct(string $name) {}
    public function __toString(): string {}
    #[Kiln\Tentative, Kiln\Alias('ReflectionZendExtension::__toString')] public function getName(): string {}
    #[Kiln\Tentative, Kiln\Alias('ReflectionZendExtension::__toString')]
    public function getVersion(): string {}
    #[Kiln\Tentative, Kiln\Alias('ReflectionZendExtension::__toString')]
    public function getAuthor(): string {}
    #[Kiln\Tentative, Kiln\Alias('ReflectionZendExtension::__toString')] public function getURL(): string {}
    #[Kiln\Tentative, Kiln\Alias('ReflectionZendExtension::__toString')]
    public function getCopyright(): string {}
}

#[Kiln\Native, Kiln\NotSerializable, Kiln\NoDynamicProperties]
final class ReflectionReference
{
    public static function fromArrayElement(array $array, string|int $key): ?ReflectionReference {}
    public function getId(): string {}
    #[Kiln\Alias('ReflectionClass::__clone')] private function __clone(): void {}
    private function __construct() {}
}

#[Kiln\Native, Kiln\NotSerializable]
class ReflectionAttribute implements Reflector
{
    const int IS_INSTANCEOF = 2;

    public string $name;

    public function getName(): string {}
    public function getTarget(): int {}
    public function isRepeated(): bool {}
    public function getArguments(): array {}
    public function newInstance(): object {}
    public function __toString(): string {}
    #[Kiln\Alias('ReflectionClass::__clone')] private function __clone(): void {}
    private function __construct() {}
}

class ReflectionEnum extends ReflectionClass
{
    public function __construct(object|string $objectOrClass) {}
    public function hasCase(string $name): bool {}
    public function getCase(string $name): ReflectionEnumUnitCase {}
    public function getCases(): array {}
    public function isBacked(): bool {}
    public function getBackingType(): ?ReflectionNamedType {}
}

class ReflectionEnumUnitCase extends ReflectionClassConstant
{
    public function __construct(object|string $class, string $constant) {}
    public function getEnum(): ReflectionEnum {}
    #[Kiln\Alias('ReflectionClassConstant::getValue')] public function getValue(): UnitEnum {}
}

class ReflectionEnumBackedCase extends ReflectionEnumUnitCase
{
    public function __construct(object|string $class, string $constant) {}
    public function getBackingValue(): string|int {}
}

#[Kiln\Native, Kiln\NotSerializable, Kiln\NoDynamicProperties]
final class ReflectionFiber
{
    #[Kiln\Alias('ReflectionGenerator::__construct')] public function __construct(Fiber $fiber) {}
    public function getFiber(): Fiber {}
    public function getExecutingFile(): ?string {}
    public function getExecutingLine(): ?int {}
    public function getCallable(): callable {}
    public function getTrace(int $options = DEBUG_BACKTRACE_PROVIDE_OBJECT): array {}
}

#[Kiln\Native, Kiln\NotSerializable, Kiln\NoDynamicProperties]
class ReflectionConstant implements Reflector
{
    public string $name;

    public function __construct(string $name) {}
    public function getName(): string {}
    public function getNamespaceName(): string {}
    public function getShortName(): string {}
    public function getValue(): mixed {}
    public function isDeprecated(): bool {}
    public function getFileName(): string|false {}
    public function getExtension(): ?ReflectionExtension {}
    public function getExtensionName(): string|false {}
    public function __toString(): string {}
    public function getAttributes(?string $name = null, int $flags = 0): array {}
}

enum PropertyHookType: string
{
    case Get = 'get';
    case Set = 'set';
}
