<?php

function sscanf(string $string, string $format, mixed &...$vars): array|int|null {}
