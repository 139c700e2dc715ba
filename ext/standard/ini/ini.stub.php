<?php

const INI_USER = 1;
const INI_PERDIR = 2;
const INI_SYSTEM = 4;
const INI_ALL = 7;
const INI_SCANNER_NORMAL = 0;
const INI_SCANNER_RAW = 1;
const INI_SCANNER_TYPED = 2;

#[Kiln\Leaf] function ini_get(string $option): string|false {}
function ini_get_all(?string $extension = null, bool $details = true): array|false {}
function ini_set(string $option, #[Kiln\Unchecked] string|int|float|bool|null $value): string|false {}
#[Kiln\Alias('ini_set')]
function ini_alter(string $option, #[Kiln\Unchecked] string|int|float|bool|null $value): string|false {}
function ini_restore(string $option): void {}
function ini_parse_quantity(string $shorthand): int {}
function get_cfg_var(string $option): string|array|false {}
function set_include_path(#[Kiln\Path] string $include_path): string|false {}
#[Kiln\Leaf] function get_include_path(): string|false {}
function set_time_limit(int $seconds): bool {}
function parse_ini_string(string $ini_string, bool $process_sections = false, int $scanner_mode = INI_SCANNER_NORMAL): array|false {}
function parse_ini_file(#[Kiln\Path] string $filename, bool $process_sections = false, int $scanner_mode = INI_SCANNER_NORMAL): array|false {}
function php_ini_loaded_file(): string|false {}
function php_ini_scanned_files(): string|false {}
