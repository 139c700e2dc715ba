<?php

function stream_context_create(?array $options = null, ?array $params = null) {}
function stream_context_get_default(?array $options = null) {}
#[Kiln\Alias('stream_context_get_default')]
function stream_context_set_default(array $options) {}
function stream_context_get_options(#[Kiln\Resource] $stream_or_context): array {}
function stream_context_set_option(#[Kiln\Resource] $context, array|string $wrapper_or_options, ?string $option_name = null, mixed $value = UNKNOWN): true {}
function stream_context_set_options(#[Kiln\Resource] $context, array $options): true {}
function stream_context_get_params(#[Kiln\Resource] $context): array {}
function stream_context_set_params(#[Kiln\Resource] $context, array $params): true {}
