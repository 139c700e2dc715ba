<?php

function str_replace(array|string $search, array|string $replace, array|string $subject, &$count = null): array|string {}

function str_ireplace(array|string $search, array|string $replace, array|string $subject, &$count = null): array|string {}
