<?php

function mail(#[Kiln\Path] string $to, #[Kiln\Path] string $subject, #[Kiln\Path] string $message, array|string $additional_headers = [], #[Kiln\Path] string $additional_params = ""): bool {}
