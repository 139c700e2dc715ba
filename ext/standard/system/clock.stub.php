<?php

#[Kiln\Leaf] function hrtime(bool $as_number = false): array|int|float|false {}
#[Kiln\Leaf] function microtime(bool $as_float = false): string|float {}
function gettimeofday(bool $as_float = false): array|float {}
function uniqid(string $prefix = "", bool $more_entropy = false): string {}
function sleep(int $seconds): int {}
function usleep(int $microseconds): void {}
function time_nanosleep(int $seconds, int $nanoseconds): array|bool {}
function time_sleep_until(float $timestamp): bool {}
#[\Deprecated(since: '8.2', message: 'use date_parse_from_format() (for locale-independent parsing), or IntlDateFormatter::parse() (for locale-dependent parsing) instead')]
function strptime(string $timestamp, string $format): array|false {}
