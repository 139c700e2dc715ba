<?php

function ip2long(#[Kiln\Path] string $ip): int|false {}

function long2ip(int $ip): string {}

function inet_pton(#[Kiln\Path] string $ip): string|false {}

function inet_ntop(string $ip): string|false {}
