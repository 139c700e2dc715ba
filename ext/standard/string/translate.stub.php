<?php

function strtr(string $string, #[Kiln\Unchecked] array|string $from, ?string $to = null): string {}
