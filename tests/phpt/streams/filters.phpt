--TEST--
Filters chain, hold bytes back, and may be written in PHP
--FILE--
<?php
class Doubler extends php_user_filter
{
    public function filter($in, $out, &$consumed, $closing): int
    {
        while ($bucket = stream_bucket_make_writeable($in)) {
            $bucket->data = preg_replace('/./', '$0$0', $bucket->data);
            stream_bucket_append($out, $bucket);
        }
        return PSFS_PASS_ON;
    }
}
stream_filter_register('double.*', Doubler::class);
$output = fopen('php://output', 'w');
$encoder = stream_filter_append($output, 'convert.base64-encode');
stream_filter_prepend($output, 'double.each');
fwrite($output, 'a');
fwrite($output, 'bcd');
stream_filter_remove($encoder);
fwrite($output, "!\n");
echo file_get_contents('php://filter/read=string.toupper|string.rot13/resource=data:text/plain;base64,aGVsbG8='), "\n";
--EXPECT--
YWFiYmNjZGQ=!!
URYYB
