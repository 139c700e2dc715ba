<?php

function gethostbyname(#[Kiln\Path] string $hostname): string {}
function gethostbynamel(#[Kiln\Path] string $hostname): array|false {}
function gethostbyaddr(#[Kiln\Path] string $ip): string|false {}
function getservbyname(#[Kiln\Path] string $service, #[Kiln\Path] string $protocol): int|false {}
function getservbyport(int $port, #[Kiln\Path] string $protocol): string|false {}
function getprotobyname(#[Kiln\Path] string $protocol): int|false {}
function getprotobynumber(int $protocol): string|false {}
