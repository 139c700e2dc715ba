<?php

function define(string $constant_name, mixed $value, bool $case_insensitive = false): bool {}
function defined(string $constant_name): bool {}
function constant(string $name): mixed {}
function get_defined_constants(bool $categorize = false): array {}
#[Kiln\Leaf] function function_exists(string $function): bool {}
function get_defined_functions(bool $exclude_disabled = true): array {}
#[Kiln\Leaf] function get_included_files(): array {}
#[Kiln\Leaf, Kiln\Alias('get_included_files')] function get_required_files(): array {}
#[Kiln\Pure] function extension_loaded(string $extension): bool {}
function get_loaded_extensions(bool $zend_extensions = false): array {}
function get_extension_funcs(string $extension): array|false {}
#[Kiln\Pure] function zend_version(): string {}
#[Kiln\Leaf, Kiln\Pure] function get_resource_id(#[Kiln\Resource] $resource): int {}
#[Kiln\Leaf] function get_resource_type(#[Kiln\Resource] $resource): string {}
function get_resources(?string $type = null): array {}
