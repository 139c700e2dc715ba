--TEST--
URLs, query strings, base64 and pack
--FILE--
<?php
foreach (['https://u:p@host:8080/a?b=c#d', '//host', 'host:80', 'mailto:a@b', 'http:///x'] as $url) {
    echo json_encode(parse_url($url), JSON_UNESCAPED_SLASHES), "\n";
}
echo $query = http_build_query(['a b' => [1, 'k' => [true, null]], 5 => 1.5], 'n'), "\n";
parse_str("$query&x.y[]=1&x.y[]=2", $fields);
echo json_encode($fields), "\n";
var_dump(base64_decode(base64_encode('kiln!')), base64_decode('a2*ls'), base64_decode('a2*ls', true));
echo json_encode(unpack('nbig/c2small/Efloat/Z*text', pack('nc2EZ*', 258, -1, 2, 1.5, 'end'))), "\n";
--EXPECT--
{"scheme":"https","host":"host","port":8080,"user":"u","pass":"p","path":"/a","query":"b=c","fragment":"d"}
{"host":"host"}
{"host":"host","port":80}
{"scheme":"mailto","path":"a@b"}
false
a+b%5B0%5D=1&a+b%5Bk%5D%5B0%5D=1&n5=1.5
{"a_b":{"0":"1","k":["1"]},"n5":"1.5","x_y":["1","2"]}
string(5) "kiln!"
string(3) "kil"
bool(false)
{"big":258,"small1":-1,"small2":2,"float":1.5,"text":"end"}
