<?php

function opcache_invalidate(#[Kiln\Path] string $filename, bool $force = false): bool {}
function opcache_reset(): bool {}
