<?php

function get_meta_tags(#[Kiln\Path] string $filename, bool $use_include_path = false): array|false {}
