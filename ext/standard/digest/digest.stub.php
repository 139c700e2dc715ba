<?php

#[Kiln\Pure, Kiln\Leaf]
function crc32(string $string): int {}

#[Kiln\Pure, Kiln\Leaf]
function md5(string $string, bool $binary = false): string {}

#[Kiln\Pure, Kiln\Leaf]
function sha1(string $string, bool $binary = false): string {}

function md5_file(#[Kiln\Path] string $filename, bool $binary = false): string|false {}
function sha1_file(#[Kiln\Path] string $filename, bool $binary = false): string|false {}
