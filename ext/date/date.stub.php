<?php

const DATE_ATOM = "Y-m-d\\TH:i:sP";
const DATE_COOKIE = "l, d-M-Y H:i:s T";
const DATE_ISO8601 = "Y-m-d\\TH:i:sO";
const DATE_ISO8601_EXPANDED = "X-m-d\\TH:i:sP";
const DATE_RFC822 = "D, d M y H:i:s O";
const DATE_RFC850 = "l, d-M-y H:i:s T";
const DATE_RFC1036 = "D, d M y H:i:s O";
const DATE_RFC1123 = "D, d M Y H:i:s O";
#[Deprecated(since: '8.5', message: 'as this format ignores the associated timezone and always uses GMT')]
const DATE_RFC7231 = "D, d M Y H:i:s \\G\\M\\T";
const DATE_RFC2822 = "D, d M Y H:i:s O";
const DATE_RFC3339 = "Y-m-d\\TH:i:sP";
const DATE_RFC3339_EXTENDED = "Y-m-d\\TH:i:s.vP";
const DATE_RSS = "D, d M Y H:i:s O";
const DATE_W3C = "Y-m-d\\TH:i:sP";
#[Deprecated(since: '8.4', message: 'as date_sunrise() and date_sunset() were deprecated in 8.1')]
const SUNFUNCS_RET_TIMESTAMP = 0;
#[Deprecated(since: '8.4', message: 'as date_sunrise() and date_sunset() were deprecated in 8.1')]
const SUNFUNCS_RET_STRING = 1;
#[Deprecated(since: '8.4', message: 'as date_sunrise() and date_sunset() were deprecated in 8.1')]
const SUNFUNCS_RET_DOUBLE = 2;

function strtotime(string $datetime, ?int $baseTimestamp = null): int|false {}
function date(string $format, ?int $timestamp = null): string {}
function idate(string $format, ?int $timestamp = null): int|false {}
function gmdate(string $format, ?int $timestamp = null): string {}
function mktime(int $hour, ?int $minute = null, ?int $second = null, ?int $month = null, ?int $day = null, ?int $year = null): int|false {}
function gmmktime(int $hour, ?int $minute = null, ?int $second = null, ?int $month = null, ?int $day = null, ?int $year = null): int|false {}
#[Kiln\Pure, Kiln\Leaf]
function checkdate(int $month, int $day, int $year): bool {}
#[Deprecated(since: '8.1', message: 'use IntlDateFormatter::format() instead')]
function strftime(string $format, ?int $timestamp = null): string|false {}
#[Deprecated(since: '8.1', message: 'use IntlDateFormatter::format() instead')]
function gmstrftime(string $format, ?int $timestamp = null): string|false {}
#[Kiln\Leaf]
function time(): int {}
function localtime(?int $timestamp = null, bool $associative = false): array {}
function getdate(?int $timestamp = null): array {}
function date_create(string $datetime = "now", ?DateTimeZone $timezone = null): DateTime|false {}
function date_create_immutable(string $datetime = "now", ?DateTimeZone $timezone = null): DateTimeImmutable|false {}
function date_create_from_format(string $format, #[Kiln\Path] string $datetime, ?DateTimeZone $timezone = null): DateTime|false {}
function date_create_immutable_from_format(string $format, #[Kiln\Path] string $datetime, ?DateTimeZone $timezone = null): DateTimeImmutable|false {}
function date_parse(string $datetime): array {}
function date_parse_from_format(string $format, #[Kiln\Path] string $datetime): array {}
function date_get_last_errors(): array|false {}
function date_format(DateTimeInterface $object, string $format): string {}
function date_modify(DateTime $object, string $modifier): DateTime|false {}
function date_add(DateTime $object, DateInterval $interval): DateTime {}
function date_sub(DateTime $object, DateInterval $interval): DateTime {}
function date_timezone_get(DateTimeInterface $object): DateTimeZone|false {}
function date_timezone_set(DateTime $object, DateTimeZone $timezone): DateTime {}
function date_offset_get(DateTimeInterface $object): int {}
function date_diff(DateTimeInterface $baseObject, DateTimeInterface $targetObject, bool $absolute = false): DateInterval {}
function date_time_set(DateTime $object, int $hour, int $minute, int $second = 0, int $microsecond = 0): DateTime {}
function date_date_set(DateTime $object, int $year, int $month, int $day): DateTime {}
function date_isodate_set(DateTime $object, int $year, int $week, int $dayOfWeek = 1): DateTime {}
function date_timestamp_set(DateTime $object, int $timestamp): DateTime {}
function date_timestamp_get(DateTimeInterface $object): int {}
function timezone_open(#[Kiln\Path] string $timezone): DateTimeZone|false {}
function timezone_name_get(DateTimeZone $object): string {}
function timezone_name_from_abbr(string $abbr, int $utcOffset = -1, int $isDST = -1): string|false {}
function timezone_offset_get(DateTimeZone $object, DateTimeInterface $datetime): int {}
function timezone_transitions_get(DateTimeZone $object, int $timestampBegin = PHP_INT_MIN, int $timestampEnd = 2147483647): array|false {}
function timezone_location_get(DateTimeZone $object): array|false {}
function timezone_identifiers_list(int $timezoneGroup = DateTimeZone::ALL, ?string $countryCode = null): array {}
function timezone_abbreviations_list(): array {}
function timezone_version_get(): string {}
function date_interval_create_from_date_string(string $datetime): DateInterval|false {}
function date_interval_format(DateInterval $object, string $format): string {}
function date_default_timezone_set(string $timezoneId): bool {}
function date_default_timezone_get(): string {}
#[Deprecated(since: '8.1', message: 'use date_sun_info() instead')]
function date_sunrise(int $timestamp, int $returnFormat = SUNFUNCS_RET_STRING, ?float $latitude = null, ?float $longitude = null, ?float $zenith = null, ?float $utcOffset = null): string|int|float|false {}
#[Deprecated(since: '8.1', message: 'use date_sun_info() instead')]
function date_sunset(int $timestamp, int $returnFormat = SUNFUNCS_RET_STRING, ?float $latitude = null, ?float $longitude = null, ?float $zenith = null, ?float $utcOffset = null): string|int|float|false {}
function date_sun_info(int $timestamp, float $latitude, float $longitude): array {}

interface DateTimeInterface
{
    public const string ATOM = DATE_ATOM;
    public const string COOKIE = DATE_COOKIE;
    public const string ISO8601 = DATE_ISO8601;
    public const string ISO8601_EXPANDED = DATE_ISO8601_EXPANDED;
    public const string RFC822 = DATE_RFC822;
    public const string RFC850 = DATE_RFC850;
    public const string RFC1036 = DATE_RFC1036;
    public const string RFC1123 = DATE_RFC1123;
    #[Deprecated(since: '8.5', message: 'as this format ignores the associated timezone and always uses GMT')]
    public const string RFC7231 = DATE_RFC7231;
    public const string RFC2822 = DATE_RFC2822;
    public const string RFC3339 = DATE_RFC3339;
    public const string RFC3339_EXTENDED = DATE_RFC3339_EXTENDED;
    public const string RSS = DATE_RSS;
    public const string W3C = DATE_W3C;
    #[Kiln\Tentative]
    public function format(string $format): string;
    #[Kiln\Tentative]
    public function getTimezone(): DateTimeZone|false;
    #[Kiln\Tentative]
    public function getOffset(): int;
    #[Kiln\Tentative]
    public function getTimestamp(): int;
    public function getMicrosecond(): int;
    #[Kiln\Tentative]
    public function diff(DateTimeInterface $targetObject, bool $absolute = false): DateInterval;
    #[Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Kiln\Tentative]
    public function __wakeup(): void;
    public function __serialize(): array;
    public function __unserialize(array $data): void;
}

#[Kiln\Native]
class DateTime implements DateTimeInterface
{
    public function __construct(string $datetime = "now", ?DateTimeZone $timezone = null) {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
    #[Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Kiln\Tentative]
    public function __wakeup(): void {}
    #[Kiln\Tentative]
    public static function __set_state(array $array): DateTime {}
    #[Kiln\Tentative, Kiln\Alias('DateTime::createFromInterface')]
    public static function createFromImmutable(DateTimeImmutable $object): static {}
    public static function createFromInterface(DateTimeInterface $object): DateTime {}
    #[Kiln\Tentative]
    public static function createFromFormat(string $format, #[Kiln\Path] string $datetime, ?DateTimeZone $timezone = null): DateTime|false {}
    #[Kiln\Tentative]
    public static function createFromTimestamp(int|float $timestamp): static {}
    #[Kiln\Tentative]
    public static function getLastErrors(): array|false {}
    #[Kiln\Tentative, Kiln\Alias('date_format')]
    public function format(string $format): string {}
    #[Kiln\Tentative]
    public function modify(string $modifier): DateTime {}
    #[Kiln\Tentative, Kiln\Alias('date_add')]
    public function add(DateInterval $interval): DateTime {}
    #[Kiln\Tentative]
    public function sub(DateInterval $interval): DateTime {}
    #[Kiln\Tentative, Kiln\Alias('date_timezone_get')]
    public function getTimezone(): DateTimeZone|false {}
    #[Kiln\Tentative, Kiln\Alias('date_timezone_set')]
    public function setTimezone(DateTimeZone $timezone): DateTime {}
    #[Kiln\Tentative, Kiln\Alias('date_offset_get')]
    public function getOffset(): int {}
    public function getMicrosecond(): int {}
    #[Kiln\Tentative, Kiln\Alias('date_time_set')]
    public function setTime(int $hour, int $minute, int $second = 0, int $microsecond = 0): DateTime {}
    #[Kiln\Tentative, Kiln\Alias('date_date_set')]
    public function setDate(int $year, int $month, int $day): DateTime {}
    #[Kiln\Tentative, Kiln\Alias('date_isodate_set')]
    public function setISODate(int $year, int $week, int $dayOfWeek = 1): DateTime {}
    #[Kiln\Tentative, Kiln\Alias('date_timestamp_set')]
    public function setTimestamp(int $timestamp): DateTime {}
    public function setMicrosecond(int $microsecond): static {}
    #[Kiln\Tentative, Kiln\Alias('date_timestamp_get')]
    public function getTimestamp(): int {}
    #[Kiln\Tentative, Kiln\Alias('date_diff')]
    public function diff(DateTimeInterface $targetObject, bool $absolute = false): DateInterval {}
}

#[Kiln\Native]
class DateTimeImmutable implements DateTimeInterface
{
    #[Kiln\Alias('DateTime::__construct')]
    public function __construct(string $datetime = "now", ?DateTimeZone $timezone = null) {}
    #[Kiln\Alias('DateTime::__serialize')]
    public function __serialize(): array {}
    #[Kiln\Alias('DateTime::__unserialize')]
    public function __unserialize(array $data): void {}
    #[Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Kiln\Tentative, Kiln\Alias('DateTime::__wakeup')]
    public function __wakeup(): void {}
    #[Kiln\Tentative]
    public static function __set_state(array $array): DateTimeImmutable {}
    #[Kiln\Tentative, Kiln\Alias('DateTime::createFromFormat')]
    public static function createFromFormat(string $format, #[Kiln\Path] string $datetime, ?DateTimeZone $timezone = null): DateTimeImmutable|false {}
    #[Kiln\Tentative, Kiln\Alias('DateTime::createFromTimestamp')]
    public static function createFromTimestamp(int|float $timestamp): static {}
    #[Kiln\Tentative, Kiln\Alias('DateTime::getLastErrors')]
    public static function getLastErrors(): array|false {}
    #[Kiln\Tentative, Kiln\Alias('date_format')]
    public function format(string $format): string {}
    #[Kiln\Tentative, Kiln\Alias('date_timezone_get')]
    public function getTimezone(): DateTimeZone|false {}
    #[Kiln\Tentative, Kiln\Alias('date_offset_get')]
    public function getOffset(): int {}
    #[Kiln\Tentative, Kiln\Alias('date_timestamp_get')]
    public function getTimestamp(): int {}
    #[Kiln\Alias('DateTime::getMicrosecond')]
    public function getMicrosecond(): int {}
    #[Kiln\Tentative, Kiln\Alias('date_diff')]
    public function diff(DateTimeInterface $targetObject, bool $absolute = false): DateInterval {}
    #[NoDiscard(message: 'as DateTimeImmutable::modify() does not modify the object itself')]
    #[Kiln\Tentative, Kiln\Alias('DateTime::modify')]
    public function modify(string $modifier): DateTimeImmutable {}
    #[NoDiscard(message: 'as DateTimeImmutable::add() does not modify the object itself')]
    #[Kiln\Tentative, Kiln\Alias('date_add')]
    public function add(DateInterval $interval): DateTimeImmutable {}
    #[NoDiscard(message: 'as DateTimeImmutable::sub() does not modify the object itself')]
    #[Kiln\Tentative, Kiln\Alias('DateTime::sub')]
    public function sub(DateInterval $interval): DateTimeImmutable {}
    #[NoDiscard(message: 'as DateTimeImmutable::setTimezone() does not modify the object itself')]
    #[Kiln\Tentative, Kiln\Alias('date_timezone_set')]
    public function setTimezone(DateTimeZone $timezone): DateTimeImmutable {}
    #[NoDiscard(message: 'as DateTimeImmutable::setTime() does not modify the object itself')]
    #[Kiln\Tentative, Kiln\Alias('date_time_set')]
    public function setTime(int $hour, int $minute, int $second = 0, int $microsecond = 0): DateTimeImmutable {}
    #[NoDiscard(message: 'as DateTimeImmutable::setDate() does not modify the object itself')]
    #[Kiln\Tentative, Kiln\Alias('date_date_set')]
    public function setDate(int $year, int $month, int $day): DateTimeImmutable {}
    #[NoDiscard(message: 'as DateTimeImmutable::setISODate() does not modify the object itself')]
    #[Kiln\Tentative, Kiln\Alias('date_isodate_set')]
    public function setISODate(int $year, int $week, int $dayOfWeek = 1): DateTimeImmutable {}
    #[NoDiscard(message: 'as DateTimeImmutable::setTimestamp() does not modify the object itself')]
    #[Kiln\Tentative, Kiln\Alias('date_timestamp_set')]
    public function setTimestamp(int $timestamp): DateTimeImmutable {}
    #[NoDiscard(message: 'as DateTimeImmutable::setMicrosecond() does not modify the object itself')]
    #[Kiln\Alias('DateTime::setMicrosecond')]
    public function setMicrosecond(int $microsecond): static {}
    #[Kiln\Tentative, Kiln\Alias('DateTime::createFromInterface')]
    public static function createFromMutable(DateTime $object): static {}
    #[Kiln\Alias('DateTime::createFromInterface')]
    public static function createFromInterface(DateTimeInterface $object): DateTimeImmutable {}
}

#[Kiln\Native]
class DateTimeZone
{
    public const int AFRICA = 1;
    public const int AMERICA = 2;
    public const int ANTARCTICA = 4;
    public const int ARCTIC = 8;
    public const int ASIA = 16;
    public const int ATLANTIC = 32;
    public const int AUSTRALIA = 64;
    public const int EUROPE = 128;
    public const int INDIAN = 256;
    public const int PACIFIC = 512;
    public const int UTC = 1024;
    public const int ALL = 2047;
    public const int ALL_WITH_BC = 4095;
    public const int PER_COUNTRY = 4096;
    public function __construct(#[Kiln\Path] string $timezone) {}
    #[Kiln\Tentative, Kiln\Alias('timezone_name_get')]
    public function getName(): string {}
    #[Kiln\Tentative, Kiln\Alias('timezone_offset_get')]
    public function getOffset(DateTimeInterface $datetime): int {}
    #[Kiln\Tentative, Kiln\Alias('timezone_transitions_get')]
    public function getTransitions(int $timestampBegin = PHP_INT_MIN, int $timestampEnd = 2147483647): array|false {}
    #[Kiln\Tentative, Kiln\Alias('timezone_location_get')]
    public function getLocation(): array|false {}
    #[Kiln\Tentative]
    public static function listAbbreviations(): array {}
    #[Kiln\Tentative]
    public static function listIdentifiers(int $timezoneGroup = DateTimeZone::ALL, ?string $countryCode = null): array {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
    #[Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Kiln\Tentative]
    public function __wakeup(): void {}
    #[Kiln\Tentative]
    public static function __set_state(array $array): DateTimeZone {}
}

#[Kiln\Native]
class DateInterval
{
    public function __construct(string $duration) {}
    #[Kiln\Tentative]
    public static function createFromDateString(string $datetime): DateInterval {}
    #[Kiln\Tentative, Kiln\Alias('date_interval_format')]
    public function format(string $format): string {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
    #[Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Kiln\Tentative]
    public function __wakeup(): void {}
    #[Kiln\Tentative]
    public static function __set_state(array $array): DateInterval {}
}

#[Kiln\Native]
class DatePeriod implements IteratorAggregate
{
    public const int EXCLUDE_START_DATE = 1;
    public const int INCLUDE_END_DATE = 2;
    #[Kiln\Virtual]
    public ?DateTimeInterface $start;
    #[Kiln\Virtual]
    public ?DateTimeInterface $current;
    #[Kiln\Virtual]
    public ?DateTimeInterface $end;
    #[Kiln\Virtual]
    public ?DateInterval $interval;
    #[Kiln\Virtual]
    public int $recurrences;
    #[Kiln\Virtual]
    public bool $include_start_date;
    #[Kiln\Virtual]
    public bool $include_end_date;
    public static function createFromISO8601String(string $specification, int $options = 0): static {}
    public function __construct($start, $interval = UNKNOWN, $end = UNKNOWN, $options = UNKNOWN) {}
    #[Kiln\Tentative]
    public function getStartDate(): DateTimeInterface {}
    #[Kiln\Tentative]
    public function getEndDate(): ?DateTimeInterface {}
    #[Kiln\Tentative]
    public function getDateInterval(): DateInterval {}
    #[Kiln\Tentative]
    public function getRecurrences(): ?int {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
    #[Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Kiln\Tentative]
    public function __wakeup(): void {}
    #[Kiln\Tentative]
    public static function __set_state(array $array): DatePeriod {}
    public function getIterator(): Iterator {}
}

class DateError extends Error {}

class DateObjectError extends DateError {}

class DateRangeError extends DateError {}

class DateException extends Exception {}

class DateInvalidTimeZoneException extends DateException {}

class DateInvalidOperationException extends DateException {}

class DateMalformedStringException extends DateException {}

class DateMalformedIntervalStringException extends DateException {}

class DateMalformedPeriodStringException extends DateException {}
