<?php

#[Kiln\Native, Kiln\NotSerializable]
class IntlTimeZone
{
    public const int DISPLAY_SHORT = 1;
    public const int DISPLAY_LONG = 2;
    public const int DISPLAY_SHORT_GENERIC = 3;
    public const int DISPLAY_LONG_GENERIC = 4;
    public const int DISPLAY_SHORT_GMT = 5;
    public const int DISPLAY_LONG_GMT = 6;
    public const int DISPLAY_SHORT_COMMONLY_USED = 7;
    public const int DISPLAY_GENERIC_LOCATION = 8;
    public const int TYPE_ANY = 0;
    public const int TYPE_CANONICAL = 1;
    public const int TYPE_CANONICAL_LOCATION = 2;
    private function __construct() {}
    #[Kiln\Tentative, Kiln\Alias('intltz_count_equivalent_ids')]
    public static function countEquivalentIDs(string $timezoneId): int|false {}
    #[Kiln\Tentative, Kiln\Alias('intltz_create_default')]
    public static function createDefault(): IntlTimeZone {}
    #[Kiln\Tentative, Kiln\Alias('intltz_create_enumeration')]
    public static function createEnumeration(string|int|null $countryOrRawOffset = null): IntlIterator|false {}
    #[Kiln\Tentative, Kiln\Alias('intltz_create_time_zone')]
    public static function createTimeZone(string $timezoneId): ?IntlTimeZone {}
    #[Kiln\Tentative, Kiln\Alias('intltz_create_time_zone_id_enumeration')]
    public static function createTimeZoneIDEnumeration(int $type, ?string $region = null, ?int $rawOffset = null): IntlIterator|false {}
    #[Kiln\Tentative, Kiln\Alias('intltz_from_date_time_zone')]
    public static function fromDateTimeZone(DateTimeZone $timezone): ?IntlTimeZone {}
    #[Kiln\Tentative, Kiln\Alias('intltz_get_canonical_id')]
    public static function getCanonicalID(string $timezoneId, &$isSystemId = null): string|false {}
    #[Kiln\Tentative]
    public function getDisplayName(bool $dst = false, int $style = IntlTimeZone::DISPLAY_LONG, ?string $locale = null): string|false {}
    #[Kiln\Tentative]
    public function getDSTSavings(): int {}
    #[Kiln\Tentative, Kiln\Alias('intltz_get_equivalent_id')]
    public static function getEquivalentID(string $timezoneId, int $offset): string|false {}
    #[Kiln\Tentative, Kiln\Alias('Collator::getErrorCode')]
    public function getErrorCode(): int|false {}
    #[Kiln\Tentative, Kiln\Alias('Collator::getErrorMessage')]
    public function getErrorMessage(): string|false {}
    #[Kiln\Tentative, Kiln\Alias('intltz_get_gmt')]
    public static function getGMT(): IntlTimeZone {}
    #[Kiln\Tentative]
    public function getID(): string|false {}
    #[Kiln\Tentative]
    public function getOffset(float $timestamp, bool $local, &$rawOffset, &$dstOffset): bool {}
    #[Kiln\Tentative]
    public function getRawOffset(): int {}
    #[Kiln\Tentative, Kiln\Alias('intltz_get_region')]
    public static function getRegion(string $timezoneId): string|false {}
    #[Kiln\Tentative, Kiln\Alias('intltz_get_tz_data_version')]
    public static function getTZDataVersion(): string|false {}
    #[Kiln\Tentative, Kiln\Alias('intltz_get_unknown')]
    public static function getUnknown(): IntlTimeZone {}
    #[Kiln\Tentative, Kiln\Alias('intltz_get_windows_id')]
    public static function getWindowsID(string $timezoneId): string|false {}
    #[Kiln\Tentative, Kiln\Alias('intltz_get_id_for_windows_id')]
    public static function getIDForWindowsID(string $timezoneId, ?string $region = null): string|false {}
    #[Kiln\Tentative]
    public function hasSameRules(IntlTimeZone $other): bool {}
    #[Kiln\Tentative]
    public function toDateTimeZone(): DateTimeZone|false {}
    #[Kiln\Tentative]
    public function useDaylightTime(): bool {}
}

function intltz_count_equivalent_ids(string $timezoneId): int|false {}
function intltz_create_default(): IntlTimeZone {}
function intltz_create_enumeration(string|int|null $countryOrRawOffset = null): IntlIterator|false {}
function intltz_create_time_zone(string $timezoneId): ?IntlTimeZone {}
function intltz_create_time_zone_id_enumeration(int $type, ?string $region = null, ?int $rawOffset = null): IntlIterator|false {}
function intltz_from_date_time_zone(DateTimeZone $timezone): ?IntlTimeZone {}
function intltz_get_canonical_id(string $timezoneId, &$isSystemId = null): string|false {}
#[Kiln\Alias('IntlTimeZone::getDisplayName')]
function intltz_get_display_name(IntlTimeZone $timezone, bool $dst = false, int $style = IntlTimeZone::DISPLAY_LONG, ?string $locale = null): string|false {}
#[Kiln\Alias('IntlTimeZone::getDSTSavings')]
function intltz_get_dst_savings(IntlTimeZone $timezone): int {}
function intltz_get_equivalent_id(string $timezoneId, int $offset): string|false {}
#[Kiln\Alias('Collator::getErrorCode')]
function intltz_get_error_code(IntlTimeZone $timezone): int|false {}
#[Kiln\Alias('Collator::getErrorMessage')]
function intltz_get_error_message(IntlTimeZone $timezone): string|false {}
function intltz_get_gmt(): IntlTimeZone {}
#[Kiln\Alias('IntlTimeZone::getID')]
function intltz_get_id(IntlTimeZone $timezone): string|false {}
#[Kiln\Alias('IntlTimeZone::getOffset')]
function intltz_get_offset(IntlTimeZone $timezone, float $timestamp, bool $local, &$rawOffset, &$dstOffset): bool {}
#[Kiln\Alias('IntlTimeZone::getRawOffset')]
function intltz_get_raw_offset(IntlTimeZone $timezone): int {}
function intltz_get_region(string $timezoneId): string|false {}
function intltz_get_tz_data_version(): string|false {}
function intltz_get_unknown(): IntlTimeZone {}
function intltz_get_windows_id(string $timezoneId): string|false {}
function intltz_get_id_for_windows_id(string $timezoneId, ?string $region = null): string|false {}
#[Kiln\Alias('IntlTimeZone::hasSameRules')]
function intltz_has_same_rules(IntlTimeZone $timezone, IntlTimeZone $other): bool {}
#[Kiln\Alias('IntlTimeZone::toDateTimeZone')]
function intltz_to_date_time_zone(IntlTimeZone $timezone): DateTimeZone|false {}
#[Kiln\Alias('IntlTimeZone::useDaylightTime')]
function intltz_use_daylight_time(IntlTimeZone $timezone): bool {}
