<?php

const STREAM_FILTER_READ = 1;
const STREAM_FILTER_WRITE = 2;
const STREAM_FILTER_ALL = 3;

function stream_filter_prepend(#[Kiln\Resource] $stream, string $filter_name, int $mode = 0, mixed $params = UNKNOWN) {}
function stream_filter_append(#[Kiln\Resource] $stream, string $filter_name, int $mode = 0, mixed $params = UNKNOWN) {}
function stream_filter_remove(#[Kiln\Resource] $stream_filter): bool {}
function stream_get_filters(): array {}
