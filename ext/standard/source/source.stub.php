<?php

function highlight_string(string $string, bool $return = false): string|true {}
function highlight_file(#[Kiln\Path] string $filename, bool $return = false): string|bool {}

#[Kiln\Alias('highlight_file')]
function show_source(#[Kiln\Path] string $filename, bool $return = false): string|bool {}

function php_strip_whitespace(#[Kiln\Path] string $filename): string {}
