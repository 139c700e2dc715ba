<?php

function session_name(#[Kiln\Path] ?string $name = null): string|false {}
function session_module_name(?string $module = null): string|false {}
function session_save_path(#[Kiln\Path] ?string $path = null): string|false {}
