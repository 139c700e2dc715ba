<?php

function getallheaders(): array {}
#[Kiln\Alias('getallheaders')]
function apache_request_headers(): array {}
function request_parse_body(?array $options = null): array {}
function is_uploaded_file(#[Kiln\Path] string $filename): bool {}
function move_uploaded_file(string $from, #[Kiln\Path] string $to): bool {}
