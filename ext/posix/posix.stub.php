<?php

// What would change the whole process, such as posix_setuid, is left out: other requests share it.

const POSIX_F_OK = 0;
const POSIX_X_OK = 1;
const POSIX_W_OK = 2;
const POSIX_R_OK = 4;

function posix_getpid(): int {}
function posix_getppid(): int {}
function posix_getpgrp(): int {}
function posix_getpgid(int $process_id): int|false {}
function posix_getsid(int $process_id): int|false {}
function posix_kill(int $process_id, int $signal): bool {}
function posix_getuid(): int {}
function posix_geteuid(): int {}
function posix_getgid(): int {}
function posix_getegid(): int {}
function posix_getgroups(): array|false {}
function posix_getpwnam(string $username): array|false {}
function posix_getpwuid(int $user_id): array|false {}
function posix_getgrnam(string $name): array|false {}
function posix_getgrgid(int $group_id): array|false {}
function posix_uname(): array|false {}
function posix_times(): array|false {}
function posix_isatty($file_descriptor): bool {}
function posix_ttyname($file_descriptor): string|false {}
#[Kiln\Alias('getcwd')] function posix_getcwd(): string|false {}
function posix_mkfifo(#[Kiln\Path] string $filename, int $permissions): bool {}
function posix_access(#[Kiln\Path] string $filename, int $flags = 0): bool {}
function posix_get_last_error(): int {}
#[Kiln\Alias('posix_get_last_error')] function posix_errno(): int {}
function posix_strerror(int $error_code): string {}
