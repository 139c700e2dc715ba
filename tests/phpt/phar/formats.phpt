--TEST--
Archives of each format are written, read back, converted and run
--INI--
phar.readonly=0
--FILE--
<?php
require __DIR__ . '/../scratch.inc';
function listing(Phar|PharData $archive): array
{
    $files = [];
    foreach (new RecursiveIteratorIterator($archive, RecursiveIteratorIterator::SELF_FIRST) as $url => $info) {
        $files[substr($url, strlen('phar://' . $archive->getPath()))] = $info->isDir() ? 'dir' : [$info->getSize(), crc32($info->getContent()), $info->getMetadata()];
    }
    return $files;
}
function php(string ...$arguments): void
{
    proc_close(proc_open([PHP_BINARY, '-n', ...$arguments], [], $pipes));
}
umask(022);
foreach (['app.phar', 'tar.phar.tar', 'zip.phar.zip'] as $number => $name) {
    echo "== $name\n";
    $phar = new Phar($name, alias: "app$number");
    $phar->startBuffering();
    $phar['bin/main.php'] = '<?php require "../lib/a.php"; require "near.php"; require_once __DIR__ . "/../lib/a.php"; echo basename(Phar::running()), " ", $argv[1], "\n";';
    $phar['bin/near.php'] = '<?php echo "near ";';
    $phar->addFromString('/lib/a.php', '<?php echo basename(__DIR__), " ";');
    $phar['big.txt'] = str_repeat('0123456789', 30000);
    $number < 2 && $phar->addEmptyDir('empty');
    $phar['big.txt']->setMetadata(['k' => 1]);
    $phar->setMetadata('whole');
    $phar->setStub("#!/usr/bin/env php\n<?php Phar::mapPhar(); require 'phar://app$number/bin/main.php'; __halt_compiler(); cut");
    $phar->setStub("#!/usr/bin/env php\n<?php Phar::mapPhar(); require 'phar://app$number/bin/main.php'; __HALT_COMPILER(); cut");
    attempt(fn () => [$phar->isBuffering(), file_exists($name)]);
    $phar->stopBuffering();
    php($name, 'plain');
    attempt(fn () => $phar->compressFiles(Phar::GZ), fn () => $phar['bin/near.php']->compress(Phar::BZ2));
    $phar->setSignatureAlgorithm(Phar::SHA512);
    php($name, 'packed');
    copy($name, $copy = "copy-$name");
    attempt(fn () => $number ? $phar['lib/a.php']->openFile()->fgets() : new Phar($copy));
    unset($phar);
    $phar = new Phar($copy);
    attempt(
        fn () => listing($phar),
        fn () => [$phar->getAlias(), $phar->getMetadata(), $phar->getSignature()['hash_type'], $phar->getStub(), $phar->isCompressed()],
        fn () => [$phar['big.txt']->isCompressed(), decoct($phar['big.txt']->getPerms()), isset($phar['lib']), isset($phar['nope'])],
        fn () => listing($phar->convertToData(Phar::ZIP)) === listing($phar),
        fn () => basename($phar->convertToData(Phar::TAR, Phar::BZ2)->getPath()),
    );
    unset($phar);
}
$phar = new Phar('default.phar');
$phar['index.php'] = '<?php echo file_get_contents("data.txt"), (int) is_file("data.txt"), (int) file_exists("none"), "\n";';
$phar['data.txt'] = 'inside ';
php('default.phar');
attempt(fn () => basename($phar->compress(Phar::GZ)->getPath()));
php('default.phar.gz');
php('-r', 'require "phar://default.phar.gz";');
$damaged = file_get_contents('default.phar');
$damaged[-45] = '!';
file_put_contents('damaged.phar', $damaged);
file_put_contents('text.phar', 'no archive at all, however long');
attempt(fn () => new Phar('damaged.phar'), fn () => new Phar('text.phar'), fn () => new Phar('none/a.phar'), fn () => new Phar('a.txt'), fn () => new PharData('b.phar'));
--EXPECTF--
== app.phar
[true,false]
lib near app.phar plain
null
true
lib near app.phar packed
UnexpectedValueException: Cannot open archive "%s/copy-app.phar", alias is already in use by existing archive
{"/big.txt":[300000,1315866113,{"k":1}],"/bin":"dir","/bin/main.php":[142,2329750019,null],"/bin/near.php":[19,405455995,null],"/empty":"dir","/lib":"dir","/lib/a.php":[34,2097660753,null]}
["app0","whole","SHA-512","#!/usr/bin/env php\n<?php Phar::mapPhar(); require 'phar://app0/bin/main.php'; __HALT_COMPILER(); ?>\r\n",false]
[true,"100644",true,false]
true
"copy-app.tar.bz2"
== tar.phar.tar
[true,false]
lib near tar.phar.tar plain
BadMethodCallException: Cannot compress with Gzip compression, tar archives cannot compress individual files, use compress() to compress the whole archive
BadMethodCallException: Cannot compress with Gzip compression, not possible with tar-based phar archives
lib near tar.phar.tar packed
"<?php echo basename(__DIR__), \" \";"
{"/big.txt":[300000,1315866113,{"k":1}],"/bin":"dir","/bin/main.php":[142,2329750019,null],"/bin/near.php":[19,405455995,null],"/empty":"dir","/lib":"dir","/lib/a.php":[34,2097660753,null]}
["app1","whole","SHA-512","#!/usr/bin/env php\n<?php Phar::mapPhar(); require 'phar://app1/bin/main.php'; __HALT_COMPILER(); ?>\r\n",false]
[false,"100644",true,false]
true
"copy-tar.tar.bz2"
== zip.phar.zip
[true,false]
lib near zip.phar.zip plain
null
true
lib near zip.phar.zip packed
"<?php echo basename(__DIR__), \" \";"
{"/big.txt":[300000,1315866113,{"k":1}],"/bin":"dir","/bin/main.php":[142,2329750019,null],"/bin/near.php":[19,405455995,null],"/lib":"dir","/lib/a.php":[34,2097660753,null]}
["app2","whole","SHA-512","#!/usr/bin/env php\n<?php Phar::mapPhar(); require 'phar://app2/bin/main.php'; __HALT_COMPILER(); ?>\r\n",false]
[true,"100644",true,false]
true
"copy-zip.tar.bz2"
inside 10
"default.phar.gz"
inside 10
inside 10
UnexpectedValueException: phar "%s/damaged.phar" SHA256 signature could not be verified: broken signature
UnexpectedValueException: internal corruption of phar "%s/text.phar" (__HALT_COMPILER(); not found)
UnexpectedValueException: Cannot create phar 'none/a.phar', file extension (or combination) not recognised or the directory does not exist
UnexpectedValueException: Cannot create phar 'a.txt', file extension (or combination) not recognised or the directory does not exist
UnexpectedValueException: Cannot create phar 'b.phar', file extension (or combination) not recognised or the directory does not exist
