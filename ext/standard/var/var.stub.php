<?php

function var_dump(mixed $value, mixed ...$values): void {}

function debug_zval_dump(mixed $value, mixed ...$values): void {}

function print_r(mixed $value, bool $return = false): string|true {}

function var_export(mixed $value, bool $return = false): ?string {}

#[Kiln\Pure, Kiln\Leaf]
function gettype(mixed $value): string {}

#[Kiln\Pure, Kiln\Leaf]
function get_debug_type(mixed $value): string {}

function settype(mixed &$var, string $type): bool {}

function intval(mixed $value, int $base = 10): int {}

#[Kiln\Pure]
function floatval(mixed $value): float {}

#[Kiln\Pure, Kiln\Alias('floatval')]
function doubleval(mixed $value): float {}

function boolval(mixed $value): bool {}

function strval(mixed $value): string {}

#[Kiln\Pure, Kiln\Leaf]
function is_null(mixed $value): bool {}

#[Kiln\Pure, Kiln\Leaf]
function is_resource(mixed $value): bool {}

#[Kiln\Pure, Kiln\Leaf]
function is_bool(mixed $value): bool {}

#[Kiln\Pure, Kiln\Leaf]
function is_int(mixed $value): bool {}

#[Kiln\Pure, Kiln\Leaf, Kiln\Alias('is_int')]
function is_integer(mixed $value): bool {}

#[Kiln\Pure, Kiln\Leaf, Kiln\Alias('is_int')]
function is_long(mixed $value): bool {}

#[Kiln\Pure, Kiln\Leaf]
function is_float(mixed $value): bool {}

#[Kiln\Pure, Kiln\Leaf, Kiln\Alias('is_float')]
function is_double(mixed $value): bool {}

#[Kiln\Pure, Kiln\Leaf]
function is_numeric(mixed $value): bool {}

#[Kiln\Pure, Kiln\Leaf]
function is_string(mixed $value): bool {}

#[Kiln\Pure, Kiln\Leaf]
function is_array(mixed $value): bool {}

#[Kiln\Pure, Kiln\Leaf]
function is_object(mixed $value): bool {}

#[Kiln\Pure, Kiln\Leaf]
function is_scalar(mixed $value): bool {}

#[Kiln\Pure, Kiln\Leaf]
function is_iterable(mixed $value): bool {}

#[Kiln\Pure, Kiln\Leaf]
function is_countable(mixed $value): bool {}
