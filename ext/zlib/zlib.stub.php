<?php

const FORCE_GZIP = 31;
const FORCE_DEFLATE = 15;
const ZLIB_ENCODING_RAW = -15;
const ZLIB_ENCODING_GZIP = 31;
const ZLIB_ENCODING_DEFLATE = 15;
const ZLIB_NO_FLUSH = 0;
const ZLIB_PARTIAL_FLUSH = 1;
const ZLIB_SYNC_FLUSH = 2;
const ZLIB_FULL_FLUSH = 3;
const ZLIB_BLOCK = 5;
const ZLIB_FINISH = 4;
const ZLIB_FILTERED = 1;
const ZLIB_HUFFMAN_ONLY = 2;
const ZLIB_RLE = 3;
const ZLIB_FIXED = 4;
const ZLIB_DEFAULT_STRATEGY = 0;
#[Kiln\Computed] const ZLIB_VERSION = UNKNOWN;
#[Kiln\Computed] const ZLIB_VERNUM = UNKNOWN;
const ZLIB_OK = 0;
const ZLIB_STREAM_END = 1;
const ZLIB_NEED_DICT = 2;
const ZLIB_ERRNO = -1;
const ZLIB_STREAM_ERROR = -2;
const ZLIB_DATA_ERROR = -3;
const ZLIB_MEM_ERROR = -4;
const ZLIB_BUF_ERROR = -5;
const ZLIB_VERSION_ERROR = -6;

function ob_gzhandler(string $data, int $flags): string|false {}
function zlib_get_coding_type(): string|false {}
function gzfile(#[Kiln\Path] string $filename, bool $use_include_path = false): array|false {}
function gzopen(#[Kiln\Path] string $filename, string $mode, bool $use_include_path = false) {}
function readgzfile(#[Kiln\Path] string $filename, bool $use_include_path = false): int|false {}
function zlib_encode(string $data, int $encoding, int $level = -1): string|false {}
function zlib_decode(string $data, int $max_length = 0): string|false {}
function gzdeflate(string $data, int $level = -1, int $encoding = ZLIB_ENCODING_RAW): string|false {}
function gzencode(string $data, int $level = -1, int $encoding = ZLIB_ENCODING_GZIP): string|false {}
function gzcompress(string $data, int $level = -1, int $encoding = ZLIB_ENCODING_DEFLATE): string|false {}
function gzinflate(string $data, int $max_length = 0): string|false {}
function gzdecode(string $data, int $max_length = 0): string|false {}
function gzuncompress(string $data, int $max_length = 0): string|false {}
#[Kiln\Alias('fwrite')] function gzwrite(#[Kiln\Resource] $stream, string $data, ?int $length = null): int|false {}
#[Kiln\Alias('fwrite')] function gzputs(#[Kiln\Resource] $stream, string $data, ?int $length = null): int|false {}
#[Kiln\Alias('rewind')] function gzrewind(#[Kiln\Resource] $stream): bool {}
#[Kiln\Alias('fclose')] function gzclose(#[Kiln\Resource] $stream): bool {}
#[Kiln\Alias('feof')] function gzeof(#[Kiln\Resource] $stream): bool {}
#[Kiln\Alias('fgetc')] function gzgetc(#[Kiln\Resource] $stream): string|false {}
#[Kiln\Alias('fpassthru')] function gzpassthru(#[Kiln\Resource] $stream): int {}
#[Kiln\Alias('fseek')] function gzseek(#[Kiln\Resource] $stream, int $offset, int $whence = SEEK_SET): int {}
#[Kiln\Alias('ftell')] function gztell(#[Kiln\Resource] $stream): int|false {}
#[Kiln\Alias('fread')] function gzread(#[Kiln\Resource] $stream, int $length): string|false {}
#[Kiln\Alias('fgets')] function gzgets(#[Kiln\Resource] $stream, ?int $length = null): string|false {}
function deflate_init(int $encoding, object|array $options = []): DeflateContext|false {}
function deflate_add(DeflateContext $context, string $data, int $flush_mode = ZLIB_SYNC_FLUSH): string|false {}
function inflate_init(int $encoding, object|array $options = []): InflateContext|false {}
function inflate_add(InflateContext $context, string $data, int $flush_mode = ZLIB_SYNC_FLUSH): string|false {}
function inflate_get_status(InflateContext $context): int {}
function inflate_get_read_len(InflateContext $context): int {}

#[Kiln\Native, Kiln\NotSerializable, Kiln\NoDynamicProperties]
final class InflateContext
{
}

#[Kiln\Native, Kiln\NotSerializable, Kiln\NoDynamicProperties]
final class DeflateContext
{
}
