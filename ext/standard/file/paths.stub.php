<?php

const DIRECTORY_SEPARATOR = '/';
const PATH_SEPARATOR = ':';
const FNM_NOESCAPE = 2;
const FNM_PATHNAME = 1;
const FNM_PERIOD = 4;
const FNM_CASEFOLD = 16;

function unlink(#[Kiln\Path] string $filename, #[Kiln\Resource] $context = null): bool {}
function rename(#[Kiln\Path] string $from, #[Kiln\Path] string $to, #[Kiln\Resource] $context = null): bool {}
function copy(#[Kiln\Path] string $from, #[Kiln\Path] string $to, #[Kiln\Resource] $context = null): bool {}
function mkdir(#[Kiln\Path] string $directory, int $permissions = 0777, bool $recursive = false, #[Kiln\Resource] $context = null): bool {}
function rmdir(#[Kiln\Path] string $directory, #[Kiln\Resource] $context = null): bool {}
function touch(#[Kiln\Path] string $filename, ?int $mtime = null, ?int $atime = null): bool {}
function chmod(#[Kiln\Path] string $filename, int $permissions): bool {}
function chown(#[Kiln\Path] string $filename, string|int $user): bool {}
function chgrp(#[Kiln\Path] string $filename, string|int $group): bool {}
function lchown(#[Kiln\Path] string $filename, string|int $user): bool {}
function lchgrp(#[Kiln\Path] string $filename, string|int $group): bool {}
function umask(?int $mask = null): int {}
function link(#[Kiln\Path] string $target, #[Kiln\Path] string $link): bool {}
function symlink(#[Kiln\Path] string $target, #[Kiln\Path] string $link): bool {}
function readlink(#[Kiln\Path] string $path): string|false {}
function linkinfo(#[Kiln\Path] string $path): int|false {}
function realpath(#[Kiln\Path] string $path): string|false {}
function tempnam(#[Kiln\Path] string $directory, #[Kiln\Path] string $prefix): string|false {}
function sys_get_temp_dir(): string {}
function fnmatch(#[Kiln\Path] string $pattern, #[Kiln\Path] string $filename, int $flags = 0): bool {}
