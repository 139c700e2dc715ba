<?php

function header(string $header, bool $replace = true, int $response_code = 0): void {}
function header_remove(?string $name = null): void {}
function headers_sent(&$filename = null, &$line = null): bool {}
function headers_list(): array {}
function apache_response_headers(): array {}
function http_response_code(int $response_code = 0): int|bool {}
function header_register_callback(callable $callback): bool {}
function flush(): void {}
function fastcgi_finish_request(): bool {}
