--TEST--
The wrapper reads and changes archives
--INI--
phar.readonly=0
--FILE--
<?php
require __DIR__ . '/../scratch.inc';
$url = 'phar://' . SCRATCH . '/a.phar';
attempt(
    fn () => file_put_contents("$url/dir/one.txt", "first\nsecond"),
    fn () => [file("$url/dir/../dir/one.txt"), file_get_contents('phar://a.phar/dir/one.txt'), filesize("$url/dir/one.txt"), is_dir("$url/dir"), is_dir($url), is_file("$url/x")],
    function () use ($url) {
        $file = fopen("$url/dir/one.txt", 'r+');
        return [fseek($file, 6), fwrite($file, 'SECOND!'), fseek($file, 99), rewind($file), fread($file, 99), feof($file), fstat($file)['size'],
            @fopen("$url/dir/one.txt", 'r'), stream_get_meta_data($file)['stream_type'], fclose($file)];
    },
    fn () => [mkdir("$url/new"), rename("$url/dir", "$url/new/moved"), scandir($url), scandir("$url/new/moved"), file_get_contents("$url/new/moved/one.txt")],
    fn () => mkdir("$url/new"),
    fn () => rmdir("$url/new"),
    fn () => rename("$url/none", "$url/other"),
    fn () => [unlink("$url/new/moved/one.txt"), file_exists("$url/new/moved/one.txt")],
    fn () => unlink("$url/none"),
    fn () => fopen("$url/none", 'r'),
    fn () => fopen("$url/new", 'r'),
    fn () => fopen("$url/none", 'a'),
    fn () => fopen('phar://none.phar/a', 'r'),
    fn () => opendir("$url/none"),
    fn () => include "$url/none.php",
    function () use ($url) {
        file_put_contents("$url/code.php", '<?php return 1;');
        $first = include "$url/code.php";
        file_put_contents("$url/code.php", '<?php return 2;');
        return [$first, include "$url/code.php"];
    },
    function () use ($url) {
        file_put_contents('outside.txt', 'outside');
        Phar::mount("$url/mounted.txt", SCRATCH . '/outside.txt');
        return [file_get_contents("$url/mounted.txt"), filesize("$url/mounted.txt")];
    },
    fn () => [Phar::loadPhar('a.phar', 'short'), file_exists('phar://short/code.php'), Phar::running()],
    fn () => Phar::mapPhar(),
    fn () => [ini_set('phar.readonly', '1'), Phar::canWrite(), is_writable("$url/code.php") && posix_getuid()],
    fn () => file_put_contents("$url/x", ''),
    fn () => new Phar('b.phar'),
);
$phar = new Phar('a.phar');
attempt(
    fn () => $phar['x'] = '',
    fn () => $phar->delete('code.php'),
    fn () => $phar->setStub(''),
    fn () => $phar->setDefaultStub(),
    fn () => $phar->setAlias('x'),
    fn () => $phar->setMetadata(1),
    fn () => $phar->stopBuffering(),
    fn () => $phar->copy('code.php', 'b'),
    fn () => $phar->compress(Phar::GZ),
    fn () => $phar->compressFiles(Phar::GZ),
    fn () => $phar->buildFromDirectory('.'),
    fn () => $phar->buildFromIterator(new ArrayIterator()),
    fn () => $phar->setSignatureAlgorithm(Phar::MD5),
    fn () => $phar['code.php']->chmod(0600),
    fn () => $phar['code.php']->setMetadata(1),
    fn () => Phar::unlinkArchive('a.phar'),
);
--EXPECTF--
12
[["first\n","second"],"first\nsecond",12,true,true,false]
[0,7,-1,true,"first\nSECOND!",true,13,false,"phar stream",true]
[true,true,["new"],["one.txt"],"first\nSECOND!"]

Warning: mkdir(): phar error: cannot create directory "new" in phar "%s/a.phar", directory already exists in %s on line %d
false

Warning: rmdir(): phar error: Directory not empty in %s on line %d
false

Warning: rename(): phar error: cannot rename "phar://%s/a.phar/none" to "phar://%s/a.phar/other" from extracted phar archive, source does not exist in %s on line %d
false
[true,false]

Warning: unlink(): unlink of "phar://%s/a.phar/none" failed, file does not exist in %s on line %d
false

Warning: fopen(phar://%s/a.phar/none): Failed to open stream: phar error: "none" is not a file in phar "%s/a.phar" in %s on line %d
false

Warning: fopen(phar://%s/a.phar/new): Failed to open stream: phar error: path "new" is a directory in %s on line %d
false

Warning: fopen(phar://%s/a.phar/none): Failed to open stream: phar error: open mode append not supported in %s on line %d
false

Warning: fopen(phar://none.phar/a): Failed to open stream: phar error: invalid url or non-existent phar "phar://none.phar/a" in %s on line %d
false

Warning: opendir(phar://%s/a.phar/none): Failed to open directory: operation failed in %s on line %d
false

Warning: include(phar://%s/a.phar/none.php): Failed to open stream: phar error: "none.php" is not a file in phar "%s/a.phar" in %s on line %d

Warning: include(): Failed opening 'phar://%s/a.phar/none.php' for inclusion (include_path='.:') in %s on line %d
false
[1,2]
["outside",7]
[true,true,""]
PharException: __HALT_COMPILER(); must be declared in a phar
["0",false,false]

Warning: file_put_contents(phar://%s/a.phar/x): Failed to open stream: phar error: write operations disabled by the php.ini setting phar.readonly in %s on line %d
false
UnexpectedValueException: creating archive "b.phar" disabled by the php.ini setting phar.readonly
BadMethodCallException: Write operations disabled by the php.ini setting phar.readonly
UnexpectedValueException: Cannot write out phar archive, phar is read-only
UnexpectedValueException: Cannot change stub, phar is read-only
UnexpectedValueException: Cannot change stub: phar.readonly=1
UnexpectedValueException: Cannot write out phar archive, phar is read-only
BadMethodCallException: Write operations disabled by the php.ini setting phar.readonly
UnexpectedValueException: Cannot write out phar archive, phar is read-only
UnexpectedValueException: Cannot copy "code.php" to "b", phar is read-only
UnexpectedValueException: Cannot compress phar archive, phar is read-only
BadMethodCallException: Phar is readonly, cannot change compression
UnexpectedValueException: Cannot write to archive - write operations restricted by INI setting
UnexpectedValueException: Cannot write out phar archive, phar is read-only
UnexpectedValueException: Cannot set signature algorithm, phar is read-only
PharException: Cannot modify permissions for file "code.php" in phar "%s/a.phar", write operations are prohibited
BadMethodCallException: Write operations disabled by the php.ini setting phar.readonly
PharException: phar archive "a.phar" has open file handles or objects.  fclose() all file handles, and unset() all objects prior to calling unlinkArchive()
