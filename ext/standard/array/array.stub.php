<?php

const EXTR_OVERWRITE = 0;
const EXTR_SKIP = 1;
const EXTR_PREFIX_SAME = 2;
const EXTR_PREFIX_ALL = 3;
const EXTR_PREFIX_INVALID = 4;
const EXTR_PREFIX_IF_EXISTS = 5;
const EXTR_IF_EXISTS = 6;
const EXTR_REFS = 256;
const SORT_ASC = 4;
const SORT_DESC = 3;
const SORT_REGULAR = 0;
const SORT_NUMERIC = 1;
const SORT_STRING = 2;
const SORT_LOCALE_STRING = 5;
const SORT_NATURAL = 6;
const SORT_FLAG_CASE = 8;
const CASE_LOWER = 0;
const CASE_UPPER = 1;
const COUNT_NORMAL = 0;
const COUNT_RECURSIVE = 1;
const ARRAY_FILTER_USE_BOTH = 1;
const ARRAY_FILTER_USE_KEY = 2;

// Looking into an array

function count(Countable|array $value, int $mode = COUNT_NORMAL): int {}
#[Kiln\Alias('count')]
function sizeof(Countable|array $value, int $mode = COUNT_NORMAL): int {}
#[Kiln\Pure, Kiln\Leaf]
function array_is_list(array $array): bool {}
function array_key_exists($key, array $array): bool {}
#[Kiln\Alias('array_key_exists')]
function key_exists($key, array $array): bool {}
#[Kiln\Pure]
function in_array(mixed $needle, array $haystack, bool $strict = false): bool {}
#[Kiln\Pure]
function array_search(mixed $needle, array $haystack, bool $strict = false): string|int|false {}
#[Kiln\Pure]
function array_keys(array $array, mixed $filter_value = UNKNOWN, bool $strict = false): array {}
#[Kiln\Pure, Kiln\Leaf]
function array_key_first(array $array): string|int|null {}
#[Kiln\Pure, Kiln\Leaf]
function array_key_last(array $array): string|int|null {}
#[Kiln\Pure, Kiln\Leaf]
function array_first(array $array): mixed {}
#[Kiln\Pure, Kiln\Leaf]
function array_last(array $array): mixed {}
function min(mixed $value, mixed ...$values): mixed {}
function max(mixed $value, mixed ...$values): mixed {}
function array_sum(array $array): int|float {}
function array_product(array $array): int|float {}

// The internal pointer

function current(object|array $array): mixed {}
#[Kiln\Alias('current')]
function pos(object|array $array): mixed {}
function key(object|array $array): string|int|null {}
function reset(object|array &$array): mixed {}
function end(object|array &$array): mixed {}
function next(object|array &$array): mixed {}
function prev(object|array &$array): mixed {}

// Changing an array in place

function array_push(array &$array, mixed ...$values): int {}
function array_pop(array &$array): mixed {}
function array_shift(array &$array): mixed {}
function array_unshift(array &$array, mixed ...$values): int {}
function array_splice(array &$array, int $offset, ?int $length = null, mixed $replacement = []): array {}

// Making arrays

function range(string|int|float $start, string|int|float $end, int|float $step = 1): array {}
function array_fill(int $start_index, int $count, mixed $value): array {}
function array_fill_keys(array $keys, mixed $value): array {}
function array_combine(array $keys, array $values): array {}
function array_pad(array $array, int $length, mixed $value): array {}
#[Kiln\Pure, Kiln\Leaf]
function array_values(array $array): array {}
#[Kiln\Pure, Kiln\Leaf]
function array_slice(array $array, int $offset, ?int $length = null, bool $preserve_keys = false): array {}
function array_chunk(array $array, int $length, bool $preserve_keys = false): array {}
#[Kiln\Pure, Kiln\Leaf]
function array_reverse(array $array, bool $preserve_keys = false): array {}
function array_flip(array $array): array {}
#[Kiln\Pure]
function array_change_key_case(array $array, int $case = CASE_LOWER): array {}
function array_count_values(array $array): array {}
function array_column(array $array, string|int|null $column_key, string|int|null $index_key = null): array {}
#[Kiln\Pure, Kiln\Leaf]
function array_merge(array ...$arrays): array {}
function array_merge_recursive(array ...$arrays): array {}
function array_replace(array $array, array ...$replacements): array {}
function array_replace_recursive(array $array, array ...$replacements): array {}

// Callbacks

function array_map(?callable $callback, array $array, array ...$arrays): array {}
function array_filter(array $array, ?callable $callback = null, int $mode = 0): array {}
function array_reduce(array $array, callable $callback, mixed $initial = null): mixed {}
function array_find(array $array, callable $callback): mixed {}
function array_find_key(array $array, callable $callback): mixed {}
function array_any(array $array, callable $callback): bool {}
function array_all(array $array, callable $callback): bool {}
function array_walk(object|array &$array, callable $callback, mixed $arg = UNKNOWN): true {}
function array_walk_recursive(object|array &$array, callable $callback, mixed $arg = UNKNOWN): true {}

// Sorting

function sort(array &$array, int $flags = SORT_REGULAR): true {}
function rsort(array &$array, int $flags = SORT_REGULAR): true {}
function asort(array &$array, int $flags = SORT_REGULAR): true {}
function arsort(array &$array, int $flags = SORT_REGULAR): true {}
function ksort(array &$array, int $flags = SORT_REGULAR): true {}
function krsort(array &$array, int $flags = SORT_REGULAR): true {}
function natsort(array &$array): true {}
function natcasesort(array &$array): true {}
function usort(array &$array, callable $callback): true {}
function uasort(array &$array, callable $callback): true {}
function uksort(array &$array, callable $callback): true {}
function array_multisort(#[Kiln\PreferRef] &$array, #[Kiln\PreferRef] &...$rest): true {}

// Variables

#[Kiln\ReadsFrame]
function compact($var_name, ...$var_names): array {}
#[Kiln\ReadsFrame]
function extract(#[Kiln\PreferRef] array &$array, int $flags = EXTR_OVERWRITE, string $prefix = ""): int {}

// Chance

function shuffle(array &$array): true {}
function array_rand(array $array, int $num = 1): array|string|int {}

// Arrays as sets

function array_unique(array $array, int $flags = SORT_STRING): array {}
function array_intersect_key(array $array, array ...$arrays): array {}
function array_intersect_ukey(array $array, ...$rest): array {}
function array_intersect(array $array, array ...$arrays): array {}
function array_uintersect(array $array, ...$rest): array {}
function array_intersect_assoc(array $array, array ...$arrays): array {}
function array_uintersect_assoc(array $array, ...$rest): array {}
function array_intersect_uassoc(array $array, ...$rest): array {}
function array_uintersect_uassoc(array $array, ...$rest): array {}
function array_diff_key(array $array, array ...$arrays): array {}
function array_diff_ukey(array $array, ...$rest): array {}
function array_diff(array $array, array ...$arrays): array {}
function array_udiff(array $array, ...$rest): array {}
function array_diff_assoc(array $array, array ...$arrays): array {}
function array_diff_uassoc(array $array, ...$rest): array {}
function array_udiff_assoc(array $array, ...$rest): array {}
function array_udiff_uassoc(array $array, ...$rest): array {}
