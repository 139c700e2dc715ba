<?php

#[Kiln\Pure, Kiln\Leaf]
function strlen(string $string): int {}

#[Kiln\Pure, Kiln\Leaf]
function substr(string $string, int $offset, ?int $length = null): string {}

function substr_replace(array|string $string, array|string $replace, array|int $offset, array|int|null $length = null): array|string {}

function trim(string $string, string $characters = " \n\r\t\v\x00"): string {}

function rtrim(string $string, string $characters = " \n\r\t\v\x00"): string {}

#[Kiln\Alias('rtrim')]
function chop(string $string, string $characters = " \n\r\t\v\x00"): string {}

function ltrim(string $string, string $characters = " \n\r\t\v\x00"): string {}

function ord(string $character): int {}

function chr(int $codepoint): string {}

#[Kiln\Pure, Kiln\Leaf]
function strrev(string $string): string {}
