--TEST--
ZipArchive writes, reads, changes and extracts
--FILE--
<?php
require __DIR__ . '/../scratch.inc';
mkdir('tree');
file_put_contents('tree/a.txt', str_repeat('a', 1000));
file_put_contents('tree/b.php', 'bbb');
$zip = new ZipArchive();
var_dump($zip);
attempt(
    fn () => $zip->close(),
    fn () => $zip->open(''),
    fn () => [$zip->open('none.zip'), $zip->open('tree/a.txt'), $zip->open('a.zip', ZipArchive::CREATE), $zip->filename],
    fn () => [$zip->addFromString('one.txt', 'one'), $zip->addFile('tree/a.txt', 'part', 10, 5), $zip->addEmptyDir('dir'), $zip->addEmptyDir('dir'), $zip->status, $zip->getStatusString(), $zip->lastId],
    fn () => $zip->addFile('none'),
    fn () => $zip->addGlob('tree/*.txt', 0, ['remove_path' => 'tree', 'add_path' => 'x/', 'comp_method' => ZipArchive::CM_STORE]),
    fn () => $zip->addPattern('/\.php$/', 'tree', ['remove_all_path' => true]),
    fn () => $zip->addGlob('tree/*', 0, ['add_path' => 1]),
    fn () => [$zip->addFromString('../../up.txt', 'up'), $zip->addFromString('secret', 'hidden'), $zip->setEncryptionName('secret', ZipArchive::EM_AES_256, 'word')],
    fn () => [$zip->setArchiveComment('all'), $zip->setCommentName('one.txt', 'first'), $zip->setMtimeName('one.txt', 1000000000), $zip->setExternalAttributesName('one.txt', ZipArchive::OPSYS_UNIX, 0644 << 16)],
    fn () => $zip->numFiles = 1,
    fn () => [$zip->registerProgressCallback(0.9, fn ($done) => print $done == 1 ? 'done ' : ''), $zip->close(), $zip->numFiles],
    fn () => [$zip->open('a.zip'), count($zip), $zip->comment, isset($zip->comment), empty($zip->status), array_map($zip->getNameIndex(...), range(0, 7))],
    fn () => [$zip->statName('ONE.txt', ZipArchive::FL_NOCASE), $zip->statIndex(99), $zip->locateName('a.txt', ZipArchive::FL_NODIR), $zip->locateName('')],
    fn () => [$zip->getFromName('part'), $zip->getFromIndex(0, 2), $zip->getFromName('dir/'), $zip->getFromName('secret'), $zip->status, $zip->getCommentIndex(0)],
    fn () => [$zip->getExternalAttributesIndex(0, $system, $attributes), $system, $attributes >> 16],
    fn () => [$zip->setPassword('word'), stream_get_contents($stream = $zip->getStream('secret')), feof($stream), $zip->getStream('none')],
    fn () => [$zip->extractTo('out/in'), scandir('out'), scandir('out/in'), filemtime('out/in/one.txt'), $zip->extractTo('out', ['none']), $zip->extractTo('out', 'part')],
    fn () => [$zip->renameName('one.txt', 'two.txt'), $zip->deleteName('part'), $zip->deleteIndex(2), $zip->unchangeIndex(2), $zip->replaceFile('tree/b.php', 3), $zip->close()],
    fn () => [file_get_contents('zip://a.zip#two.txt'), file_get_contents('zip://a.zip#x/a.txt'), @file_get_contents('zip://a.zip#part')],
    fn () => file_get_contents('zip://a.zip#secret', context: stream_context_create(['zip' => ['password' => 'word']])),
    fn () => [$zip->open('a.zip'), $zip->addFromString('late', 'x'), $zip->registerCancelCallback(fn () => 1), $zip->close(), $zip->status],
    function () {
        $zip = new ZipArchive();
        $zip->open('b.zip', ZipArchive::CREATE);
        $zip->addFromString('kept', 'without close');
        unset($zip);
        $directory = @zip_open('b.zip');
        $entry = @zip_read($directory);
        return @[zip_entry_name($entry), zip_entry_filesize($entry), zip_entry_compressionmethod($entry), zip_entry_read($entry, 7), zip_read($directory), zip_open('none')];
    },
    function () use ($zip) {
        $zip->open('b.zip');
        $stream = $zip->getStreamIndex(0);
        $zip->close();
        return fread($stream, 5);
    },
);
--EXPECTF--
object(ZipArchive)#2 (6) {
  ["lastId"]=>
  int(-1)
  ["status"]=>
  int(0)
  ["statusSys"]=>
  int(0)
  ["numFiles"]=>
  int(0)
  ["filename"]=>
  string(0) ""
  ["comment"]=>
  string(0) ""
}
ValueError: Invalid or uninitialized Zip object
ValueError: ZipArchive::open(): Argument #1 ($filename) must not be empty
[9,19,true,"%s/a.zip"]
[true,true,true,false,10,"File already exists",-1]

Warning: ZipArchive::addFile(): No such file or directory in %s on line %d
false
["tree/a.txt"]
["tree/b.php"]
TypeError: Option "add_path" must be of type string, int given
[true,true,true]
[true,true,true,true]
Error: Cannot write read-only property ZipArchive::$numFiles
done [true,true,0]
[true,7,"all",true,true,["one.txt","part","dir/","x/a.txt","b.php","../../up.txt","secret",false]]
[{"name":"one.txt","index":0,"crc":2053932785,"size":3,"mtime":1000000000,"comp_size":3,"comp_method":0,"encryption_method":0},false,3,false]
["aaaaa","on","",false,26,"first"]
[true,3,420]
[true,"hidden",true,false]
[true,[".","..","in"],[".","..","b.php","dir","one.txt","part","secret","up.txt","x"],1000000000,false,true]
[true,true,true,true,true,true]
["one","bbb",false]
"hidden"

Warning: ZipArchive::close(): Operation cancelled in %s on line %d
[true,true,true,false,32]
["kept",13,"stored","without",false,9]

Warning: fread(): Zip stream error: Containing zip archive was closed in %s on line %d
false
