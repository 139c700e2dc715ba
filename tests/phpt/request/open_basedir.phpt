--TEST--
open_basedir confines files, also through links, and can only be tightened
--FILE--
<?php
$dir = tempnam(sys_get_temp_dir(), 'kiln');
unlink($dir);
mkdir($dir);
chdir($dir);

mkdir('inside');
file_put_contents('secret', '<?php echo "leaked";');
symlink('../secret', 'inside/link');
symlink('../new', 'inside/dangling');
mkdir('inside/a/b', recursive: true);
symlink('a/b', 'inside/deep');
new PharData('secret.tar')->addFromString('name', 'leaked');
$cleaner = popen('cat > /dev/null; rm -r ' . escapeshellarg($dir), 'w');
ini_set('open_basedir', "$dir/inside");
echo json_encode([
    file_put_contents('inside/own', 'x'),
    @file_get_contents('secret'),
    @file_get_contents('inside/link'),
    @file_get_contents('inside/../secret'),
    @file_put_contents('inside/dangling', 'x'),
    @include './secret',
    @file_exists('secret'),
    @unlink('secret'),
    @rename('inside/own', 'moved'),
    @mkdir('insider'),
    @scandir('.'),
    @symlink('../secret', 'inside/other'),
    @mkdir('inside/deep/../../made', recursive: true),
    @file_get_contents("phar://$dir/secret.tar/name"),
    @file_get_contents('compress.zlib://secret'),
    @new ZipArchive()->open('inside/deep/../../made.zip', ZipArchive::CREATE),
    ini_restore('open_basedir') ?? @file_exists('secret'),
    ini_set('open_basedir', $dir),
    ini_set('open_basedir', "$dir/inside/own") !== false,
]), "\n";
--EXPECT--
[1,false,false,false,false,false,false,false,false,false,false,false,false,false,false,false,false,false,true]
