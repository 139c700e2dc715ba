<?php

function iptcembed(string $iptc_data, #[Kiln\Path] string $filename, int $spool = 0): string|bool {}
function iptcparse(string $iptc_block): array|false {}
