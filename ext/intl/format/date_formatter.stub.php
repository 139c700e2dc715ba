<?php

#[Kiln\Native, Kiln\NotSerializable]
class IntlDateFormatter
{
    public const int FULL = 0;
    public const int LONG = 1;
    public const int MEDIUM = 2;
    public const int SHORT = 3;
    public const int NONE = -1;
    public const int RELATIVE_FULL = 128;
    public const int RELATIVE_LONG = 129;
    public const int RELATIVE_MEDIUM = 130;
    public const int RELATIVE_SHORT = 131;
    public const int PATTERN = -2;
    public const int GREGORIAN = 1;
    public const int TRADITIONAL = 0;
    public function __construct(?string $locale, int $dateType = IntlDateFormatter::FULL, int $timeType = IntlDateFormatter::FULL, IntlTimeZone|DateTimeZone|string|null $timezone = null, $calendar = null, ?string $pattern = null) {}
    #[Kiln\Tentative, Kiln\Alias('datefmt_create')]
    public static function create(?string $locale, int $dateType = IntlDateFormatter::FULL, int $timeType = IntlDateFormatter::FULL, IntlTimeZone|DateTimeZone|string|null $timezone = null, IntlCalendar|int|null $calendar = null, ?string $pattern = null): ?IntlDateFormatter {}
    #[Kiln\Tentative]
    public function getDateType(): int|false {}
    #[Kiln\Tentative]
    public function getTimeType(): int|false {}
    #[Kiln\Tentative]
    public function getCalendar(): int|false {}
    #[Kiln\Tentative]
    public function setCalendar(IntlCalendar|int|null $calendar): bool {}
    #[Kiln\Tentative]
    public function getTimeZoneId(): string|false {}
    #[Kiln\Tentative]
    public function getCalendarObject(): IntlCalendar|false|null {}
    #[Kiln\Tentative]
    public function getTimeZone(): IntlTimeZone|false {}
    #[Kiln\Tentative]
    public function setTimeZone(IntlTimeZone|DateTimeZone|string|null $timezone): bool {}
    #[Kiln\Tentative]
    public function setPattern(string $pattern): bool {}
    #[Kiln\Tentative]
    public function getPattern(): string|false {}
    #[Kiln\Tentative]
    public function getLocale(int $type = ULOC_ACTUAL_LOCALE): string|false {}
    #[Kiln\Tentative]
    public function setLenient(bool $lenient): void {}
    #[Kiln\Tentative]
    public function isLenient(): bool {}
    #[Kiln\Tentative]
    public function format($datetime): string|false {}
    #[Kiln\Tentative, Kiln\Alias('datefmt_format_object')]
    public static function formatObject($datetime, $format = null, ?string $locale = null): string|false {}
    #[Kiln\Tentative]
    public function parse(string $string, &$offset = null): int|float|false {}
    public function parseToCalendar(string $string, &$offset = null): int|float|false {}
    #[Kiln\Tentative]
    public function localtime(string $string, &$offset = null): array|false {}
    #[Kiln\Tentative, Kiln\Alias('Collator::getErrorCode')]
    public function getErrorCode(): int {}
    #[Kiln\Tentative, Kiln\Alias('Collator::getErrorMessage')]
    public function getErrorMessage(): string {}
}

#[Kiln\Native, Kiln\NotSerializable]
class IntlDatePatternGenerator
{
    public function __construct(?string $locale = null) {}
    public static function create(?string $locale = null): ?IntlDatePatternGenerator {}
    public function getBestPattern(string $skeleton): string|false {}
}

function datefmt_create(?string $locale, int $dateType = IntlDateFormatter::FULL, int $timeType = IntlDateFormatter::FULL, IntlTimeZone|DateTimeZone|string|null $timezone = null, IntlCalendar|int|null $calendar = null, ?string $pattern = null): ?IntlDateFormatter {}
#[Kiln\Alias('IntlDateFormatter::getDateType')]
function datefmt_get_datetype(IntlDateFormatter $formatter): int|false {}
#[Kiln\Alias('IntlDateFormatter::getTimeType')]
function datefmt_get_timetype(IntlDateFormatter $formatter): int|false {}
#[Kiln\Alias('IntlDateFormatter::getCalendar')]
function datefmt_get_calendar(IntlDateFormatter $formatter): int|false {}
#[Kiln\Alias('IntlDateFormatter::setCalendar')]
function datefmt_set_calendar(IntlDateFormatter $formatter, IntlCalendar|int|null $calendar): bool {}
#[Kiln\Alias('IntlDateFormatter::getTimeZoneId')]
function datefmt_get_timezone_id(IntlDateFormatter $formatter): string|false {}
#[Kiln\Alias('IntlDateFormatter::getCalendarObject')]
function datefmt_get_calendar_object(IntlDateFormatter $formatter): IntlCalendar|false|null {}
#[Kiln\Alias('IntlDateFormatter::getTimeZone')]
function datefmt_get_timezone(IntlDateFormatter $formatter): IntlTimeZone|false {}
#[Kiln\Alias('IntlDateFormatter::setTimeZone')]
function datefmt_set_timezone(IntlDateFormatter $formatter, IntlTimeZone|DateTimeZone|string|null $timezone): bool {}
#[Kiln\Alias('IntlDateFormatter::setPattern')]
function datefmt_set_pattern(IntlDateFormatter $formatter, string $pattern): bool {}
#[Kiln\Alias('IntlDateFormatter::getPattern')]
function datefmt_get_pattern(IntlDateFormatter $formatter): string|false {}
#[Kiln\Alias('IntlDateFormatter::getLocale')]
function datefmt_get_locale(IntlDateFormatter $formatter, int $type = ULOC_ACTUAL_LOCALE): string|false {}
#[Kiln\Alias('IntlDateFormatter::setLenient')]
function datefmt_set_lenient(IntlDateFormatter $formatter, bool $lenient): void {}
#[Kiln\Alias('IntlDateFormatter::isLenient')]
function datefmt_is_lenient(IntlDateFormatter $formatter): bool {}
#[Kiln\Alias('IntlDateFormatter::format')]
function datefmt_format(IntlDateFormatter $formatter, $datetime): string|false {}
function datefmt_format_object($datetime, $format = null, ?string $locale = null): string|false {}
#[Kiln\Alias('IntlDateFormatter::parse')]
function datefmt_parse(IntlDateFormatter $formatter, string $string, &$offset = null): int|float|false {}
#[Kiln\Alias('IntlDateFormatter::localtime')]
function datefmt_localtime(IntlDateFormatter $formatter, string $string, &$offset = null): array|false {}
#[Kiln\Alias('Collator::getErrorCode')]
function datefmt_get_error_code(IntlDateFormatter $formatter): int {}
#[Kiln\Alias('Collator::getErrorMessage')]
function datefmt_get_error_message(IntlDateFormatter $formatter): string {}
