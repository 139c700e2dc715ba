<?php

#[Kiln\Pure, Kiln\Leaf]
function bin2hex(string $string): string {}

function hex2bin(string $string): string|false {}

#[Kiln\Pure, Kiln\Leaf]
function base64_encode(string $string): string {}

#[Kiln\Pure, Kiln\Leaf]
function base64_decode(string $string, bool $strict = false): string|false {}

#[Kiln\Pure, Kiln\Leaf]
function quoted_printable_encode(string $string): string {}

#[Kiln\Pure, Kiln\Leaf]
function quoted_printable_decode(string $string): string {}

#[Kiln\Pure, Kiln\Leaf]
function convert_uuencode(string $string): string {}

function convert_uudecode(string $string): string|false {}

#[Deprecated(since: '8.2', message: 'visit the php.net documentation for various alternatives')]
function utf8_encode(string $string): string {}

#[Deprecated(since: '8.2', message: 'visit the php.net documentation for various alternatives')]
function utf8_decode(string $string): string {}
