--TEST--
PharData builds and extracts plain archives, and unserializes only on request
--FILE--
<?php
require __DIR__ . '/../scratch.inc';
class Loud
{
    public function __wakeup()
    {
        echo "woken\n";
    }
}
mkdir('tree/sub', recursive: true);
file_put_contents('tree/a.txt', 'a');
file_put_contents('tree/sub/b.php', 'b');
chmod('tree/sub/b.php', 0750);
foreach (['tar', 'zip'] as $format) {
    $data = new PharData("data.$format");
    attempt(
        fn () => $data->buildFromDirectory('tree', '/\.php$/'),
        fn () => $data->buildFromIterator(new ArrayIterator(['c.txt' => 'tree/a.txt', 'd.txt' => fopen('tree/a.txt', 'r')])),
        fn () => $data->buildFromIterator(new ArrayIterator([1])),
        fn () => $data->buildFromIterator(new ArrayIterator(['tree/a.txt'])),
        fn () => $data->buildFromIterator(new ArrayIterator(['tree/a.txt']), 'tree/sub'),
        fn () => [$data->addFile('tree/a.txt'), $data->addFromString(str_repeat('long/', 30) . 'e', 'e'), $data->copy('c.txt', 'f.txt'), $data->delete('d.txt')],
        fn () => $data->addFile('none'),
        fn () => $data->copy('c.txt', 'f.txt'),
        fn () => $data->delete('none'),
        fn () => $data['none'],
        fn () => $data['.phar/x'] = '',
        fn () => $data['.phar/stub.php'],
        fn () => $data['a*b'] = '',
        fn () => $data['sub']->getContent(),
        fn () => $data->setStub(''),
        fn () => $data->setAlias('a'),
        fn () => $data->convertToExecutable(),
        fn () => [$data->getSignature(), $data->getStub(), $data->getAlias(), $data->isWritable(), $data->isFileFormat(Phar::TAR), $data->hasMetadata()],
        fn () => basename($data->compress(Phar::GZ)->getPath()),
    );
    $data->setMetadata(new Loud());
    copy("data.$format", "copy.$format");
    $copy = new PharData("copy.$format");
    attempt(
        fn () => [file_exists("phar://copy.$format/c.txt"), $copy->hasMetadata()],
        fn () => get_class($copy->getMetadata(['allowed_classes' => false])),
        fn () => get_class($copy->getMetadata()),
        fn () => [$copy->extractTo("out/$format", ['sub/', 'c.txt']), scandir("out/$format"), decoct(fileperms("out/$format/sub/b.php"))],
        fn () => $copy->extractTo("out/$format"),
        fn () => [$copy->extractTo("out/$format", overwrite: true), scandir("out/$format"), file_get_contents("out/$format/" . str_repeat('long/', 30) . 'e')],
        fn () => $copy->extractTo('out', 'none'),
        fn () => $copy->extractTo('tree/a.txt'),
    );
}
file_put_contents('short.tar', substr(file_get_contents('data.tar'), 0, 1100));
attempt(fn () => new PharData('short.tar'), fn () => new PharFileInfo('none'), fn () => new PharFileInfo('phar://' . SCRATCH . '/data.tar/none'), fn () => Phar::getSupportedCompression());
--EXPECTF--
{"sub/b.php":"%s/tree/sub/b.php"}
{"c.txt":"%s/tree/a.txt","d.txt":"[stream]"}
UnexpectedValueException: Iterator ArrayIterator returned an invalid value (must return a string, a stream, or an SplFileInfo object)
UnexpectedValueException: Iterator ArrayIterator returned an invalid key (must return a string)
UnexpectedValueException: Iterator ArrayIterator returned a path "tree/a.txt" that is not in the base directory "%s/tree/sub"
[null,null,true,true]
RuntimeException: phar error: unable to open file "none" to add to phar archive
UnexpectedValueException: file "c.txt" cannot be copied to file "f.txt", file must not already exist in phar %s/data.tar
BadMethodCallException: Entry none does not exist and cannot be deleted
BadMethodCallException: Entry none does not exist
BadMethodCallException: Cannot set any files or directories in magic ".phar" directory
BadMethodCallException: Entry .phar/stub.php does not exist
BadMethodCallException: Entry a*b does not exist and cannot be created: phar error: invalid path "a*b" contains star
BadMethodCallException: phar error: Cannot retrieve contents, "sub" in phar "%s/data.tar" is a directory
UnexpectedValueException: A Phar stub cannot be set in a plain tar archive
UnexpectedValueException: A Phar alias cannot be set in a plain tar archive
UnexpectedValueException: Cannot write out executable phar archive, phar is read-only
[false,"",null,true,true,false]
"data.tar.gz"
[true,true]
"__PHP_Incomplete_Class"
woken
"Loud"
[true,[".","..","c.txt","sub"],"100750"]
PharException: Extraction from phar "%s/copy.tar" failed: Cannot extract "sub/b.php" to "out/tar/sub/b.php", path already exists
[true,[".","..","c.txt","f.txt","long","sub","tree"],"e"]
PharException: phar error: attempted to extract non-existent file or directory "none" from phar "%s/copy.tar"
RuntimeException: Unable to use path "tree/a.txt" for extraction, it is a file, must be a directory
{"sub/b.php":"%s/tree/sub/b.php"}
{"c.txt":"%s/tree/a.txt","d.txt":"[stream]"}
UnexpectedValueException: Iterator ArrayIterator returned an invalid value (must return a string, a stream, or an SplFileInfo object)
UnexpectedValueException: Iterator ArrayIterator returned an invalid key (must return a string)
UnexpectedValueException: Iterator ArrayIterator returned a path "tree/a.txt" that is not in the base directory "%s/tree/sub"
[null,null,true,true]
RuntimeException: phar error: unable to open file "none" to add to phar archive
UnexpectedValueException: file "c.txt" cannot be copied to file "f.txt", file must not already exist in phar %s/data.zip
BadMethodCallException: Entry none does not exist and cannot be deleted
BadMethodCallException: Entry none does not exist
BadMethodCallException: Cannot set any files or directories in magic ".phar" directory
BadMethodCallException: Entry .phar/stub.php does not exist
BadMethodCallException: Entry a*b does not exist and cannot be created: phar error: invalid path "a*b" contains star
BadMethodCallException: phar error: Cannot retrieve contents, "sub" in phar "%s/data.zip" is a directory
UnexpectedValueException: A Phar stub cannot be set in a plain zip archive
UnexpectedValueException: A Phar alias cannot be set in a plain zip archive
UnexpectedValueException: Cannot write out executable phar archive, phar is read-only
[false,"",null,true,false,false]
UnexpectedValueException: Cannot compress zip-based archives with whole-archive compression
[true,true]
"__PHP_Incomplete_Class"
woken
"Loud"
[true,[".","..","c.txt","sub"],"100750"]
PharException: Extraction from phar "%s/copy.zip" failed: Cannot extract "sub/b.php" to "out/zip/sub/b.php", path already exists
[true,[".","..","c.txt","f.txt","long","sub","tree"],"e"]
PharException: phar error: attempted to extract non-existent file or directory "none" from phar "%s/copy.zip"
RuntimeException: Unable to use path "tree/a.txt" for extraction, it is a file, must be a directory
UnexpectedValueException: phar error: "%s/short.tar" is a corrupted tar file (truncated)
RuntimeException: 'none' is not a valid phar archive URL (must have at least phar://filename.phar)
RuntimeException: Cannot access phar file entry '/none' in archive '%s/data.tar'
["GZ","BZIP2"]
