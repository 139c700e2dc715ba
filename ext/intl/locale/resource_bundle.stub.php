<?php

#[Kiln\Native, Kiln\NotSerializable]
class ResourceBundle implements IteratorAggregate, Countable
{
    public function __construct(?string $locale, ?string $bundle, bool $fallback = true) {}
    #[Kiln\Tentative, Kiln\Alias('resourcebundle_create')]
    public static function create(?string $locale, ?string $bundle, bool $fallback = true): ?ResourceBundle {}
    #[Kiln\Tentative]
    public function get(string|int $index, bool $fallback = true): ResourceBundle|array|string|int|null {}
    #[Kiln\Tentative]
    public function count(): int {}
    #[Kiln\Tentative, Kiln\Alias('resourcebundle_locales')]
    public static function getLocales(string $bundle): array|false {}
    #[Kiln\Tentative, Kiln\Alias('Collator::getErrorCode')]
    public function getErrorCode(): int {}
    #[Kiln\Tentative, Kiln\Alias('Collator::getErrorMessage')]
    public function getErrorMessage(): string {}
    public function getIterator(): Iterator {}
}

function resourcebundle_create(?string $locale, ?string $bundle, bool $fallback = true): ?ResourceBundle {}
#[Kiln\Alias('ResourceBundle::get')]
function resourcebundle_get(ResourceBundle $bundle, string|int $index, bool $fallback = true): ResourceBundle|array|string|int|null {}
#[Kiln\Alias('ResourceBundle::count')]
function resourcebundle_count(ResourceBundle $bundle): int {}
function resourcebundle_locales(string $bundle): array|false {}
#[Kiln\Alias('Collator::getErrorCode')]
function resourcebundle_get_error_code(ResourceBundle $bundle): int {}
#[Kiln\Alias('Collator::getErrorMessage')]
function resourcebundle_get_error_message(ResourceBundle $bundle): string {}
