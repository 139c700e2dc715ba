<?php

const SEEK_SET = 0;
const SEEK_CUR = 1;
const SEEK_END = 2;
const LOCK_SH = 1;
const LOCK_EX = 2;
const LOCK_UN = 3;
const LOCK_NB = 4;
const FILE_USE_INCLUDE_PATH = 1;
const FILE_IGNORE_NEW_LINES = 2;
const FILE_SKIP_EMPTY_LINES = 4;
const FILE_APPEND = 8;
const FILE_NO_DEFAULT_CONTEXT = 16;
#[Deprecated(since: '8.1', message: 'as the constant has no effect')] const FILE_TEXT = 0;
#[Deprecated(since: '8.1', message: 'as the constant has no effect')] const FILE_BINARY = 0;

function fopen(#[Kiln\Path] string $filename, string $mode, bool $use_include_path = false, #[Kiln\Resource] $context = null) {}
function tmpfile() {}
function fclose(#[Kiln\Resource] $stream): bool {}
function fread(#[Kiln\Resource] $stream, int $length): string|false {}
function fgets(#[Kiln\Resource] $stream, ?int $length = null): string|false {}
function fgetc(#[Kiln\Resource] $stream): string|false {}
function feof(#[Kiln\Resource] $stream): bool {}
function fwrite(#[Kiln\Resource] $stream, string $data, ?int $length = null): int|false {}
#[Kiln\Alias('fwrite')]
function fputs(#[Kiln\Resource] $stream, string $data, ?int $length = null): int|false {}
function fflush(#[Kiln\Resource] $stream): bool {}
function fsync(#[Kiln\Resource] $stream): bool {}
function fdatasync(#[Kiln\Resource] $stream): bool {}
function ftell(#[Kiln\Resource] $stream): int|false {}
function fseek(#[Kiln\Resource] $stream, int $offset, int $whence = SEEK_SET): int {}
function rewind(#[Kiln\Resource] $stream): bool {}
function ftruncate(#[Kiln\Resource] $stream, int $size): bool {}
function flock(#[Kiln\Resource] $stream, int $operation, &$would_block = null): bool {}
function fpassthru(#[Kiln\Resource] $stream): int {}

function file_get_contents(#[Kiln\Path] string $filename, bool $use_include_path = false, #[Kiln\Resource] $context = null, int $offset = 0, ?int $length = null): string|false {}
function file_put_contents(#[Kiln\Path] string $filename, mixed $data, int $flags = 0, #[Kiln\Resource] $context = null): int|false {}
function file(#[Kiln\Path] string $filename, int $flags = 0, #[Kiln\Resource] $context = null): array|false {}
function readfile(#[Kiln\Path] string $filename, bool $use_include_path = false, #[Kiln\Resource] $context = null): int|false {}
