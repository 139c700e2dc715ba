<?php

function escapeshellarg(#[Kiln\Path] string $arg): string {}
function escapeshellcmd(#[Kiln\Path] string $command): string {}
function exec(#[Kiln\Path] string $command, &$output = null, &$result_code = null): string|false {}
function system(#[Kiln\Path] string $command, &$result_code = null): string|false {}
function passthru(#[Kiln\Path] string $command, &$result_code = null): false|null {}
function shell_exec(#[Kiln\Path] string $command): string|false|null {}
function popen(#[Kiln\Path] string $command, string $mode) {}
function pclose(#[Kiln\Resource] $handle): int {}

function proc_open(array|string $command, array $descriptor_spec, &$pipes, ?string $cwd = null, ?array $env_vars = null, ?array $options = null) {}
function proc_close(#[Kiln\Resource] $process): int {}
function proc_terminate(#[Kiln\Resource] $process, int $signal = 15): bool {}
function proc_get_status(#[Kiln\Resource] $process): array {}
