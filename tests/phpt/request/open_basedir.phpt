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
    ini_set('open_basedir', $dir),
    ini_set('open_basedir', "$dir/inside/own") !== false,
]), "\n";
--EXPECT--
[1,false,false,false,false,false,false,false,false,false,false,false,false,true]
