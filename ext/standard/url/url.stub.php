<?php

const PHP_URL_SCHEME = 0;
const PHP_URL_HOST = 1;
const PHP_URL_PORT = 2;
const PHP_URL_USER = 3;
const PHP_URL_PASS = 4;
const PHP_URL_PATH = 5;
const PHP_URL_QUERY = 6;
const PHP_URL_FRAGMENT = 7;
const PHP_QUERY_RFC1738 = 1;
const PHP_QUERY_RFC3986 = 2;

#[Kiln\Pure, Kiln\Leaf]
function urlencode(string $string): string {}

#[Kiln\Pure, Kiln\Leaf]
function rawurlencode(string $string): string {}

#[Kiln\Pure, Kiln\Leaf]
function urldecode(string $string): string {}

#[Kiln\Pure, Kiln\Leaf]
function rawurldecode(string $string): string {}

function parse_url(string $url, int $component = -1): array|string|int|false|null {}

function http_build_query(object|array $data, string $numeric_prefix = "", ?string $arg_separator = null, int $encoding_type = PHP_QUERY_RFC1738): string {}
