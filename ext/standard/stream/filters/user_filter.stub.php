<?php

const PSFS_PASS_ON = 2;
const PSFS_FEED_ME = 1;
const PSFS_ERR_FATAL = 0;
const PSFS_FLAG_NORMAL = 0;
const PSFS_FLAG_FLUSH_INC = 1;
const PSFS_FLAG_FLUSH_CLOSE = 2;

class php_user_filter
{
    public string $filtername = "";
    public mixed $params = "";
    public $stream = null;

    #[Kiln\Tentative]
    public function filter(#[Kiln\Resource] $in, #[Kiln\Resource] $out, &$consumed, bool $closing): int {}
    #[Kiln\Tentative] public function onCreate(): bool {}
    #[Kiln\Tentative] public function onClose(): void {}
}

final class StreamBucket
{
    public $bucket;
    public string $data;
    public int $datalen;
    public int $dataLength;
}

function stream_filter_register(string $filter_name, string $class): bool {}
function stream_bucket_make_writeable(#[Kiln\Resource] $brigade): ?StreamBucket {}
function stream_bucket_prepend(#[Kiln\Resource] $brigade, StreamBucket $bucket): void {}
function stream_bucket_append(#[Kiln\Resource] $brigade, StreamBucket $bucket): void {}
function stream_bucket_new(#[Kiln\Resource] $stream, string $buffer): StreamBucket {}
