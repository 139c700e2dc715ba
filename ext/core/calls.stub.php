<?php

const DEBUG_BACKTRACE_PROVIDE_OBJECT = 1;
const DEBUG_BACKTRACE_IGNORE_ARGS = 2;

#[Kiln\ReadsFrame] function func_num_args(): int {}
#[Kiln\ReadsFrame] function func_get_arg(int $position): mixed {}
#[Kiln\ReadsFrame] function func_get_args(): array {}
#[Kiln\ReadsFrame] function get_defined_vars(): array {}

function debug_backtrace(int $options = DEBUG_BACKTRACE_PROVIDE_OBJECT, int $limit = 0): array {}
function debug_print_backtrace(int $options = 0, int $limit = 0): void {}

function call_user_func(callable $callback, #[Kiln\ExtraNamed] mixed ...$args): mixed {}
function call_user_func_array(callable $callback, array $args): mixed {}
function forward_static_call(callable $callback, mixed ...$args): mixed {}
function forward_static_call_array(callable $callback, array $args): mixed {}
