<?php

function mb_encode_mimeheader(string $string, ?string $charset = null, ?string $transfer_encoding = null, string $newline = "\r\n", int $indent = 0): string {}

function mb_decode_mimeheader(string $string): string {}

function mb_send_mail(#[Kiln\Path] string $to, #[Kiln\Path] string $subject, #[Kiln\Path] string $message, array|string $additional_headers = [], #[Kiln\Path] ?string $additional_params = null): bool {}
