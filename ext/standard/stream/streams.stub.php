<?php

#[Kiln\Computed] const STDIN = UNKNOWN;
#[Kiln\Computed] const STDOUT = UNKNOWN;
#[Kiln\Computed] const STDERR = UNKNOWN;

function stream_get_contents(#[Kiln\Resource] $stream, ?int $length = null, int $offset = -1): string|false {}
function stream_get_line(#[Kiln\Resource] $stream, int $length, string $ending = ""): string|false {}
function stream_copy_to_stream(#[Kiln\Resource] $from, #[Kiln\Resource] $to, ?int $length = null, int $offset = 0): int|false {}
function stream_get_meta_data(#[Kiln\Resource] $stream): array {}
#[Kiln\Alias('stream_get_meta_data')]
function socket_get_status(#[Kiln\Resource] $stream): array {}
function stream_supports_lock(#[Kiln\Resource] $stream): bool {}
function stream_is_local($stream): bool {}
function stream_isatty(#[Kiln\Resource] $stream): bool {}
function stream_set_blocking(#[Kiln\Resource] $stream, bool $enable): bool {}
#[Kiln\Alias('stream_set_blocking')]
function socket_set_blocking(#[Kiln\Resource] $stream, bool $enable): bool {}
function stream_set_timeout(#[Kiln\Resource] $stream, int $seconds, int $microseconds = 0): bool {}
#[Kiln\Alias('stream_set_timeout')]
#[\Deprecated(since: '8.5', message: 'use stream_set_timeout() instead')]
function socket_set_timeout(#[Kiln\Resource] $stream, int $seconds, int $microseconds = 0): bool {}
function stream_set_write_buffer(#[Kiln\Resource] $stream, int $size): int {}
#[Kiln\Alias('stream_set_write_buffer')]
function set_file_buffer(#[Kiln\Resource] $stream, int $size): int {}
function stream_set_read_buffer(#[Kiln\Resource] $stream, int $size): int {}
function stream_set_chunk_size(#[Kiln\Resource] $stream, int $size): int {}
function stream_select(?array &$read, ?array &$write, ?array &$except, ?int $seconds, ?int $microseconds = null): int|false {}
function stream_resolve_include_path(#[Kiln\Path] string $filename): string|false {}
function stream_get_wrappers(): array {}
