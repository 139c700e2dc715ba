<?php

#[Kiln\Native, Kiln\NotSerializable]
class MessageFormatter
{
    public function __construct(string $locale, string $pattern) {}
    #[Kiln\Tentative, Kiln\Alias('msgfmt_create')]
    public static function create(string $locale, string $pattern): ?MessageFormatter {}
    #[Kiln\Tentative]
    public function format(array $values): string|false {}
    #[Kiln\Tentative, Kiln\Alias('msgfmt_format_message')]
    public static function formatMessage(string $locale, string $pattern, array $values): string|false {}
    #[Kiln\Tentative]
    public function parse(string $string): array|false {}
    #[Kiln\Tentative, Kiln\Alias('msgfmt_parse_message')]
    public static function parseMessage(string $locale, string $pattern, string $message): array|false {}
    #[Kiln\Tentative]
    public function setPattern(string $pattern): bool {}
    #[Kiln\Tentative]
    public function getPattern(): string|false {}
    #[Kiln\Tentative]
    public function getLocale(): string {}
    #[Kiln\Tentative, Kiln\Alias('Collator::getErrorCode')]
    public function getErrorCode(): int {}
    #[Kiln\Tentative, Kiln\Alias('Collator::getErrorMessage')]
    public function getErrorMessage(): string {}
}

function msgfmt_create(string $locale, string $pattern): ?MessageFormatter {}
#[Kiln\Alias('MessageFormatter::format')]
function msgfmt_format(MessageFormatter $formatter, array $values): string|false {}
function msgfmt_format_message(string $locale, string $pattern, array $values): string|false {}
#[Kiln\Alias('MessageFormatter::parse')]
function msgfmt_parse(MessageFormatter $formatter, string $string): array|false {}
function msgfmt_parse_message(string $locale, string $pattern, string $message): array|false {}
#[Kiln\Alias('MessageFormatter::setPattern')]
function msgfmt_set_pattern(MessageFormatter $formatter, string $pattern): bool {}
#[Kiln\Alias('MessageFormatter::getPattern')]
function msgfmt_get_pattern(MessageFormatter $formatter): string|false {}
#[Kiln\Alias('MessageFormatter::getLocale')]
function msgfmt_get_locale(MessageFormatter $formatter): string {}
#[Kiln\Alias('Collator::getErrorCode')]
function msgfmt_get_error_code(MessageFormatter $formatter): int {}
#[Kiln\Alias('Collator::getErrorMessage')]
function msgfmt_get_error_message(MessageFormatter $formatter): string {}
