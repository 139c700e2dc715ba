<?php

class Locale
{
    public const int ACTUAL_LOCALE = 0;
    public const int VALID_LOCALE = 1;
    public const null DEFAULT_LOCALE = null;
    public const string LANG_TAG = "language";
    public const string EXTLANG_TAG = "extlang";
    public const string SCRIPT_TAG = "script";
    public const string REGION_TAG = "region";
    public const string VARIANT_TAG = "variant";
    public const string GRANDFATHERED_LANG_TAG = "grandfathered";
    public const string PRIVATE_TAG = "private";
    #[Kiln\Tentative, Kiln\Alias('locale_get_default')]
    public static function getDefault(): string {}
    #[Kiln\Tentative, Kiln\Alias('locale_set_default')]
    public static function setDefault(#[Kiln\Path] string $locale): true {}
    #[Kiln\Tentative, Kiln\Alias('locale_get_primary_language')]
    public static function getPrimaryLanguage(#[Kiln\Path] string $locale): ?string {}
    #[Kiln\Tentative, Kiln\Alias('locale_get_script')]
    public static function getScript(#[Kiln\Path] string $locale): ?string {}
    #[Kiln\Tentative, Kiln\Alias('locale_get_region')]
    public static function getRegion(#[Kiln\Path] string $locale): ?string {}
    #[Kiln\Tentative, Kiln\Alias('locale_get_keywords')]
    public static function getKeywords(#[Kiln\Path] string $locale): array|false|null {}
    #[Kiln\Tentative, Kiln\Alias('locale_get_display_script')]
    public static function getDisplayScript(#[Kiln\Path] string $locale, #[Kiln\Path] ?string $displayLocale = null): string|false {}
    #[Kiln\Tentative, Kiln\Alias('locale_get_display_region')]
    public static function getDisplayRegion(#[Kiln\Path] string $locale, #[Kiln\Path] ?string $displayLocale = null): string|false {}
    #[Kiln\Tentative, Kiln\Alias('locale_get_display_name')]
    public static function getDisplayName(#[Kiln\Path] string $locale, #[Kiln\Path] ?string $displayLocale = null): string|false {}
    #[Kiln\Tentative, Kiln\Alias('locale_get_display_language')]
    public static function getDisplayLanguage(#[Kiln\Path] string $locale, #[Kiln\Path] ?string $displayLocale = null): string|false {}
    #[Kiln\Tentative, Kiln\Alias('locale_get_display_variant')]
    public static function getDisplayVariant(#[Kiln\Path] string $locale, #[Kiln\Path] ?string $displayLocale = null): string|false {}
    #[Kiln\Tentative, Kiln\Alias('locale_compose')]
    public static function composeLocale(array $subtags): string|false {}
    #[Kiln\Tentative, Kiln\Alias('locale_parse')]
    public static function parseLocale(#[Kiln\Path] string $locale): ?array {}
    #[Kiln\Tentative, Kiln\Alias('locale_get_all_variants')]
    public static function getAllVariants(#[Kiln\Path] string $locale): ?array {}
    #[Kiln\Tentative, Kiln\Alias('locale_filter_matches')]
    public static function filterMatches(#[Kiln\Path] string $languageTag, #[Kiln\Path] string $locale, bool $canonicalize = false): ?bool {}
    #[Kiln\Tentative, Kiln\Alias('locale_lookup')]
    public static function lookup(array $languageTag, #[Kiln\Path] string $locale, bool $canonicalize = false, #[Kiln\Path] ?string $defaultLocale = null): ?string {}
    #[Kiln\Tentative, Kiln\Alias('locale_canonicalize')]
    public static function canonicalize(#[Kiln\Path] string $locale): ?string {}
    #[Kiln\Tentative, Kiln\Alias('locale_accept_from_http')]
    public static function acceptFromHttp(string $header): string|false {}
    #[Kiln\Alias('locale_is_right_to_left')]
    public static function isRightToLeft(#[Kiln\Path] string $locale): bool {}
    #[Kiln\Alias('locale_add_likely_subtags')]
    public static function addLikelySubtags(#[Kiln\Path] string $locale): string|false {}
    #[Kiln\Alias('locale_minimize_subtags')]
    public static function minimizeSubtags(#[Kiln\Path] string $locale): string|false {}
}

function locale_get_default(): string {}
function locale_set_default(#[Kiln\Path] string $locale): true {}
function locale_get_primary_language(#[Kiln\Path] string $locale): ?string {}
function locale_get_script(#[Kiln\Path] string $locale): ?string {}
function locale_get_region(#[Kiln\Path] string $locale): ?string {}
function locale_get_keywords(#[Kiln\Path] string $locale): array|false|null {}
function locale_get_display_script(#[Kiln\Path] string $locale, #[Kiln\Path] ?string $displayLocale = null): string|false {}
function locale_get_display_region(#[Kiln\Path] string $locale, #[Kiln\Path] ?string $displayLocale = null): string|false {}
function locale_get_display_name(#[Kiln\Path] string $locale, #[Kiln\Path] ?string $displayLocale = null): string|false {}
function locale_get_display_language(#[Kiln\Path] string $locale, #[Kiln\Path] ?string $displayLocale = null): string|false {}
function locale_get_display_variant(#[Kiln\Path] string $locale, #[Kiln\Path] ?string $displayLocale = null): string|false {}
function locale_compose(array $subtags): string|false {}
function locale_parse(#[Kiln\Path] string $locale): ?array {}
function locale_get_all_variants(#[Kiln\Path] string $locale): ?array {}
function locale_filter_matches(#[Kiln\Path] string $languageTag, #[Kiln\Path] string $locale, bool $canonicalize = false): ?bool {}
function locale_canonicalize(#[Kiln\Path] string $locale): ?string {}
function locale_lookup(array $languageTag, #[Kiln\Path] string $locale, bool $canonicalize = false, #[Kiln\Path] ?string $defaultLocale = null): ?string {}
function locale_accept_from_http(string $header): string|false {}
function locale_is_right_to_left(#[Kiln\Path] string $locale): bool {}
function locale_add_likely_subtags(#[Kiln\Path] string $locale): string|false {}
function locale_minimize_subtags(#[Kiln\Path] string $locale): string|false {}
