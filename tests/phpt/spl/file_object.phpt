--TEST--
SplFileObject goes through lines and records under each flag
--FILE--
<?php
$file = new SplTempFileObject;
$file->fwrite("a,b\n\n\"c\nd\",e\r\nlast\n");
$file->setCsvControl(escape: '');
for ($flags = 0; $flags < 16; $flags++) {
    $file->setFlags($flags);
    echo $flags, ' ', json_encode(iterator_to_array($file)), "\n";
}
$file->setFlags(0);
$file->seek(2);
echo $file->key(), $file->current();
$info = new SplFileInfo('/some/dir/archive.tar.gz/');
echo json_encode([$info->getPath(), $info->getFilename(), $info->getBasename('.gz'), $info->getExtension(), "{$info->getPathInfo()}"]), "\n";
--EXPECT--
0 ["a,b\n","\n","\"c\n","d\",e\r\n","last\n"]
1 ["a,b","","\"c","d\",e","last"]
2 ["a,b\n","\n","\"c\n","d\",e\r\n","last\n"]
3 ["a,b","","\"c","d\",e","last"]
4 ["a,b\n","\n","\"c\n","d\",e\r\n","last\n"]
5 ["a,b","\"c","d\",e","last"]
6 ["a,b\n","\n","\"c\n","d\",e\r\n","last\n"]
7 ["a,b","\"c","d\",e","last"]
8 [["a","b"],[null],["c\nd","e"],["last"]]
9 [["a","b"],[null],["c\nd","e"],["last"]]
10 [["a","b"],[null],["c\nd","e"],["last"]]
11 [["a","b"],[null],["c\nd","e"],["last"]]
12 [["a","b"],[null],["c\nd","e"],["last"]]
13 {"0":["a","b"],"2":["c\nd","e"],"3":["last"]}
14 [["a","b"],[null],["c\nd","e"],["last"]]
15 {"0":["a","b"],"2":["c\nd","e"],"3":["last"]}
2"c
["\/some\/dir","archive.tar.gz","archive.tar","gz","\/some\/dir"]
