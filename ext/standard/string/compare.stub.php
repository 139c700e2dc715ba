<?php

#[Kiln\Pure, Kiln\Leaf]
function strcmp(string $string1, string $string2): int {}

function strncmp(string $string1, string $string2, int $length): int {}

#[Kiln\Pure, Kiln\Leaf]
function strcasecmp(string $string1, string $string2): int {}

function strncasecmp(string $string1, string $string2, int $length): int {}

function substr_compare(string $haystack, string $needle, int $offset, ?int $length = null, bool $case_insensitive = false): int {}

#[Kiln\Pure, Kiln\Leaf]
function strnatcmp(string $string1, string $string2): int {}

#[Kiln\Pure, Kiln\Leaf]
function strnatcasecmp(string $string1, string $string2): int {}
