<?php

class Normalizer
{
    public const int FORM_D = 4;
    public const int NFD = 4;
    public const int FORM_KD = 8;
    public const int NFKD = 8;
    public const int FORM_C = 16;
    public const int NFC = 16;
    public const int FORM_KC = 32;
    public const int NFKC = 32;
    public const int FORM_KC_CF = 48;
    public const int NFKC_CF = 48;
    #[Kiln\Tentative, Kiln\Alias('normalizer_normalize')]
    public static function normalize(string $string, int $form = Normalizer::FORM_C): string|false {}
    #[Kiln\Tentative, Kiln\Alias('normalizer_is_normalized')]
    public static function isNormalized(string $string, int $form = Normalizer::FORM_C): bool {}
    #[Kiln\Tentative, Kiln\Alias('normalizer_get_raw_decomposition')]
    public static function getRawDecomposition(string $string, int $form = Normalizer::FORM_C): ?string {}
}

function normalizer_normalize(string $string, int $form = Normalizer::FORM_C): string|false {}
function normalizer_is_normalized(string $string, int $form = Normalizer::FORM_C): bool {}
function normalizer_get_raw_decomposition(string $string, int $form = Normalizer::FORM_C): ?string {}
