<?php

const GLOB_BRACE = 128;
const GLOB_ERR = 4;
const GLOB_MARK = 8;
const GLOB_NOCHECK = 16;
const GLOB_NOESCAPE = 4096;
const GLOB_NOSORT = 32;
const GLOB_ONLYDIR = 1 << 30;
const GLOB_AVAILABLE_FLAGS = GLOB_BRACE | GLOB_ERR | GLOB_MARK | GLOB_NOCHECK | GLOB_NOESCAPE | GLOB_NOSORT | GLOB_ONLYDIR;
const SCANDIR_SORT_ASCENDING = 0;
const SCANDIR_SORT_DESCENDING = 1;
const SCANDIR_SORT_NONE = 2;

#[Kiln\Native, Kiln\NotSerializable, Kiln\NoDynamicProperties]
final class Directory
{
    public readonly string $path;
    public readonly mixed $handle;

    public function close(): void {}
    public function rewind(): void {}
    public function read(): string|false {}
}

function opendir(#[Kiln\Path] string $directory, #[Kiln\Resource] $context = null) {}
function dir(#[Kiln\Path] string $directory, #[Kiln\Resource] $context = null): Directory|false {}
function readdir(#[Kiln\Resource] $dir_handle = null): string|false {}
function rewinddir(#[Kiln\Resource] $dir_handle = null): void {}
function closedir(#[Kiln\Resource] $dir_handle = null): void {}
function scandir(#[Kiln\Path] string $directory, int $sorting_order = SCANDIR_SORT_ASCENDING, #[Kiln\Resource] $context = null): array|false {}
function glob(#[Kiln\Path] string $pattern, int $flags = 0): array|false {}
function getcwd(): string|false {}
function chdir(#[Kiln\Path] string $directory): bool {}

function chroot(#[Kiln\Path] string $directory): bool {}
