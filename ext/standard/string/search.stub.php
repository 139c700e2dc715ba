<?php

function strpos(string $haystack, string $needle, int $offset = 0): int|false {}

function stripos(string $haystack, string $needle, int $offset = 0): int|false {}

function strrpos(string $haystack, string $needle, int $offset = 0): int|false {}

function strripos(string $haystack, string $needle, int $offset = 0): int|false {}

#[Kiln\Pure, Kiln\Leaf]
function strstr(string $haystack, string $needle, bool $before_needle = false): string|false {}

#[Kiln\Pure, Kiln\Leaf, Kiln\Alias('strstr')]
function strchr(string $haystack, string $needle, bool $before_needle = false): string|false {}

#[Kiln\Pure, Kiln\Leaf]
function stristr(string $haystack, string $needle, bool $before_needle = false): string|false {}

#[Kiln\Pure, Kiln\Leaf]
function strrchr(string $haystack, string $needle, bool $before_needle = false): string|false {}

#[Kiln\Pure, Kiln\Leaf]
function str_contains(string $haystack, string $needle): bool {}

#[Kiln\Pure, Kiln\Leaf]
function str_starts_with(string $haystack, string $needle): bool {}

#[Kiln\Pure, Kiln\Leaf]
function str_ends_with(string $haystack, string $needle): bool {}

function substr_count(string $haystack, string $needle, int $offset = 0, ?int $length = null): int {}

#[Kiln\Pure, Kiln\Leaf]
function strspn(string $string, string $characters, int $offset = 0, ?int $length = null): int {}

#[Kiln\Pure, Kiln\Leaf]
function strcspn(string $string, string $characters, int $offset = 0, ?int $length = null): int {}

function strpbrk(string $string, string $characters): string|false {}
