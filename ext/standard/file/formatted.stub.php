<?php

function fgetcsv(#[Kiln\Resource] $stream, ?int $length = null, string $separator = ",", string $enclosure = "\"", string $escape = "\\"): array|false {}
function fputcsv(#[Kiln\Resource] $stream, array $fields, string $separator = ",", string $enclosure = "\"", string $escape = "\\", string $eol = "\n"): int|false {}
function str_getcsv(string $string, string $separator = ",", string $enclosure = "\"", string $escape = "\\"): array {}
function fscanf(#[Kiln\Resource] $stream, string $format, mixed &...$vars): array|int|false|null {}
function fprintf(#[Kiln\Resource] $stream, string $format, mixed ...$values): int {}
function vfprintf(#[Kiln\Resource] $stream, string $format, array $values): int {}
