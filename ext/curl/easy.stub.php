<?php

#[Kiln\Native, Kiln\NotSerializable, Kiln\NoDynamicProperties]
final class CurlHandle
{
}

#[Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.0')]
function curl_close(CurlHandle $handle): void {}
function curl_copy_handle(CurlHandle $handle): CurlHandle|false {}
function curl_errno(CurlHandle $handle): int {}
function curl_error(CurlHandle $handle): string {}
function curl_escape(CurlHandle $handle, string $string): string|false {}
function curl_unescape(CurlHandle $handle, string $string): string|false {}
function curl_exec(CurlHandle $handle): string|bool {}
function curl_getinfo(CurlHandle $handle, ?int $option = null): mixed {}
function curl_init(?string $url = null): CurlHandle|false {}
function curl_upkeep(CurlHandle $handle): bool {}
function curl_multi_getcontent(CurlHandle $handle): ?string {}
function curl_pause(CurlHandle $handle, int $flags): int {}
function curl_reset(CurlHandle $handle): void {}
function curl_setopt_array(CurlHandle $handle, array $options): bool {}
function curl_setopt(CurlHandle $handle, int $option, mixed $value): bool {}
function curl_strerror(int $error_code): ?string {}
function curl_version(): array|false {}
