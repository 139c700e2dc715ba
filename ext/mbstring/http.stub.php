<?php

function mb_http_input(?string $type = null): array|string|false {}

function mb_parse_str(string $string, &$result): bool {}

function mb_output_handler(string $string, int $status): string {}

function mb_get_info(string $type = "all"): array|string|int|false|null {}
