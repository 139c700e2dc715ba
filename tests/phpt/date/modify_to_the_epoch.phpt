--TEST--
modify takes the zone of a timestamp, and not that of a date which looks like one
--FILE--
<?php
foreach (['@0', '1970-01-01 00:00 +00:00', '1970-01-01 00:00 UTC', '1970-01-01 00:00 GMT', '1970-01-01 00:00 Europe/Paris'] as $text) {
    echo new DateTime('2024-01-01 Asia/Tokyo')->modify($text)->format('c e'), "\n";
}
--EXPECT--
1970-01-01T00:00:00+00:00 +00:00
1970-01-01T00:00:00+00:00 +00:00
1970-01-01T00:00:00+09:00 Asia/Tokyo
1970-01-01T00:00:00+09:00 Asia/Tokyo
1970-01-01T00:00:00+09:00 Asia/Tokyo
