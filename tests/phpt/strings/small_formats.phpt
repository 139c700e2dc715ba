--TEST--
hebrev, get_meta_tags, IPTC and strptime
--INI--
error_reporting=2
--FILE--
<?php
echo bin2hex(hebrev("abc \xe0\xe1 (\xe2) de.\nf g", 6)), "\n";
echo json_encode(get_meta_tags('data:,<meta name="Geo.Pos" content=\'1 2\'><meta name=x></head><meta name=y>')), "\n";
$file = tempnam(sys_get_temp_dir(), 'iptc');
file_put_contents($file, "\xff\xd8\xff\xe0\0\4ab\xff\xed\0\3x\xff\xda12");
echo bin2hex($image = iptcembed("\x1c\2\5\0\2hi", $file)), "\n", json_encode(iptcparse($image)), "\n";
var_dump(ftok($file, 'a') === ftok($file, 'a'));
unlink($file);
echo json_encode(strptime('03/10/2004 15:54 rest', '%d/%m/%Y %H:%M')), "\n";
--EXPECT--
e1e0206162630a28e2290a2e64650a662067
{"geo_pos":"1 2","x":""}
ffd8ffe000046162ffed002450686f746f73686f7020332e30003842494d04040000000000081c02050002686900ffda3132
{"2#005":["hi"]}
bool(true)
{"tm_sec":0,"tm_min":54,"tm_hour":15,"tm_mday":3,"tm_mon":9,"tm_year":104,"tm_wday":0,"tm_yday":276,"unparsed":" rest"}
