<?php

const CONNECTION_ABORTED = 1;
const CONNECTION_NORMAL = 0;
const CONNECTION_TIMEOUT = 2;

#[Kiln\Leaf] function getenv(?string $name = null, bool $local_only = false): string|array|false {}
function putenv(string $assignment): bool {}
function register_shutdown_function(callable $callback, mixed ...$args): void {}
function register_tick_function(callable $callback, mixed ...$args): bool {}
function unregister_tick_function(callable $callback): void {}
#[Kiln\Leaf] function memory_get_usage(bool $real_usage = false): int {}
#[Kiln\Leaf] function memory_get_peak_usage(bool $real_usage = false): int {}
#[Kiln\Leaf] function memory_reset_peak_usage(): void {}
function error_get_last(): ?array {}
function error_clear_last(): void {}
function error_log(string $message, int $message_type = 0, #[Kiln\Path] ?string $destination = null, ?string $additional_headers = null): bool {}
function phpversion(?string $extension = null): string|false {}
function php_sapi_name(): string|false {}
function php_uname(string $mode = "a"): string {}
function gethostname(): string|false {}
function getmypid(): int|false {}
function getmyuid(): int|false {}
function getmygid(): int|false {}
function getmyinode(): int|false {}
function getlastmod(): int|false {}
function get_current_user(): string {}
function getrusage(int $mode = 0): array|false {}
function sys_getloadavg(): array|false {}
function connection_status(): int {}
function connection_aborted(): int {}
function ignore_user_abort(?bool $enable = null): int {}
