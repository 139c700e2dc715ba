<?php

const PHP_SESSION_DISABLED = 0;
const PHP_SESSION_NONE = 1;
const PHP_SESSION_ACTIVE = 2;

function session_start(array $options = []): bool {}
function session_status(): int {}
function session_id(?string $id = null): string|false {}
function session_create_id(#[Kiln\Path] string $prefix = ""): string|false {}
function session_regenerate_id(bool $delete_old_session = false): bool {}
function session_write_close(): bool {}
#[Kiln\Alias('session_write_close')]
function session_commit(): bool {}
function session_abort(): bool {}
function session_reset(): bool {}
function session_unset(): bool {}
function session_destroy(): bool {}
function session_encode(): string|false {}
function session_decode(string $data): bool {}
function session_gc(): int|false {}
