--TEST--
Removing a filter closes only that one
--FILE--
<?php
$file = fopen('php://memory', 'w+');
$upper = stream_filter_append($file, 'string.toupper', STREAM_FILTER_WRITE);
$base64 = stream_filter_append($file, 'convert.base64-encode', STREAM_FILTER_WRITE);
fwrite($file, 'loud');
stream_filter_remove($upper);
fwrite($file, ' quiet');
stream_filter_remove($base64);
rewind($file);
echo $text = stream_get_contents($file), "\n", base64_decode($text), "\n";
--EXPECT--
TE9VRCBxdWlldA==
LOUD quiet
