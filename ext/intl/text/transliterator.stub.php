<?php

#[Kiln\Native, Kiln\NotSerializable]
class Transliterator
{
    public const int FORWARD = 0;
    public const int REVERSE = 1;
    public readonly string $id;
    final private function __construct() {}
    #[Kiln\Tentative, Kiln\Alias('transliterator_create')]
    public static function create(string $id, int $direction = Transliterator::FORWARD): ?Transliterator {}
    #[Kiln\Tentative, Kiln\Alias('transliterator_create_from_rules')]
    public static function createFromRules(string $rules, int $direction = Transliterator::FORWARD): ?Transliterator {}
    #[Kiln\Tentative]
    public function createInverse(): ?Transliterator {}
    #[Kiln\Tentative, Kiln\Alias('transliterator_list_ids')]
    public static function listIDs(): array|false {}
    #[Kiln\Tentative]
    public function transliterate(string $string, int $start = 0, int $end = -1): string|false {}
    #[Kiln\Tentative, Kiln\Alias('Collator::getErrorCode')]
    public function getErrorCode(): int {}
    #[Kiln\Tentative, Kiln\Alias('Collator::getErrorMessage')]
    public function getErrorMessage(): string {}
}

function transliterator_create(string $id, int $direction = Transliterator::FORWARD): ?Transliterator {}
function transliterator_create_from_rules(string $rules, int $direction = Transliterator::FORWARD): ?Transliterator {}
function transliterator_list_ids(): array|false {}
#[Kiln\Alias('Transliterator::createInverse')]
function transliterator_create_inverse(Transliterator $transliterator): ?Transliterator {}
function transliterator_transliterate(Transliterator|string $transliterator, string $string, int $start = 0, int $end = -1): string|false {}
#[Kiln\Alias('Collator::getErrorCode')]
function transliterator_get_error_code(Transliterator $transliterator): int {}
#[Kiln\Alias('Collator::getErrorMessage')]
function transliterator_get_error_message(Transliterator $transliterator): string {}
