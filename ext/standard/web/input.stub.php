<?php

function getallheaders(): array {}
#[Kiln\Alias('getallheaders')]
function apache_request_headers(): array {}
function is_uploaded_file(#[Kiln\Path] string $filename): bool {}
function move_uploaded_file(string $from, #[Kiln\Path] string $to): bool {}
