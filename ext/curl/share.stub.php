<?php

#[Kiln\Native, Kiln\NotSerializable, Kiln\NoDynamicProperties]
final class CurlShareHandle
{
}

#[Kiln\Native, Kiln\NotSerializable, Kiln\NoDynamicProperties]
final class CurlSharePersistentHandle
{
    public readonly array $options;
}

#[Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.0')]
#[Kiln\Alias('curl_close')]
function curl_share_close(CurlShareHandle $share_handle): void {}
function curl_share_errno(CurlShareHandle $share_handle): int {}
function curl_share_init(): CurlShareHandle {}
function curl_share_setopt(CurlShareHandle $share_handle, int $option, mixed $value): bool {}
function curl_share_strerror(int $error_code): ?string {}
function curl_share_init_persistent(array $share_options): CurlSharePersistentHandle {}
