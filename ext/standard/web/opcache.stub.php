<?php

function opcache_invalidate(#[Kiln\Path] string $filename, bool $force = false): bool {}
function opcache_reset(): bool {}
function opcache_compile_file(#[Kiln\Path] string $filename): bool {}
function opcache_is_script_cached(#[Kiln\Path] string $filename): bool {}
