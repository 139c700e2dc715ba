<?php

function error_reporting(?int $error_level = null): int {}
function trigger_error(string $message, int $error_level = E_USER_NOTICE): true {}
#[Kiln\Alias('trigger_error')]
function user_error(string $message, int $error_level = E_USER_NOTICE): true {}
function set_error_handler(?callable $callback, int $error_levels = E_ALL) {}
function restore_error_handler(): true {}
function get_error_handler(): ?callable {}
function set_exception_handler(?callable $callback) {}
function restore_exception_handler(): true {}
function get_exception_handler(): ?callable {}
function exit(string|int $status = 0): never {}
#[Kiln\Alias('exit')]
function die(string|int $status = 0): never {}
