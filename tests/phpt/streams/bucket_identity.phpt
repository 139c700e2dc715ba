--TEST--
A bucket that is attached twice is moved
--FILE--
<?php
class Twice extends php_user_filter {
    public function filter($in, $out, &$consumed, $closing): int {
        while ($bucket = stream_bucket_make_writeable($in)) {
            stream_bucket_append($out, $bucket);
            stream_bucket_prepend($out, stream_bucket_new($this->stream, '>'));
            stream_bucket_append($out, $bucket);
        }
        return PSFS_PASS_ON;
    }
}
stream_filter_register('twice', Twice::class);
echo file_get_contents('php://filter/read=twice/resource=data:,text');
--EXPECT--
>text
