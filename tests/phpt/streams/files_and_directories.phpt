--TEST--
Paths follow the request's working directory and umask
--FILE--
<?php
function attempt(Closure $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $e) {
        echo $e::class, ': ', $e->getMessage(), "\n";
    }
}
$dir = tempnam(sys_get_temp_dir(), 'kiln');
unlink($dir);
mkdir($dir);
chdir($dir);

umask(0027);
attempt(fn() => mkdir('a/b/c', 0777, true));
attempt(fn() => [file_put_contents('a/x.txt', ["one\r\n", "\n", 2]), file_put_contents('a/x.txt', '!', FILE_APPEND)]);
attempt(fn() => [decoct(fileperms('a/x.txt')), decoct(fileperms('a/b')), filesize('a/x.txt'), filetype('a')]);
attempt(fn() => file('a/x.txt', FILE_IGNORE_NEW_LINES | FILE_SKIP_EMPTY_LINES));
attempt(fn() => [copy('a/x.txt', 'a/y.txt'), rename('a/y.txt', 'z.txt'), touch('z.txt', 1000), filemtime('z.txt')]);
attempt(fn() => [glob('{*,a/*}.txt', GLOB_BRACE), glob('*', GLOB_ONLYDIR), scandir('a', SCANDIR_SORT_DESCENDING)]);
attempt(fn() => [realpath('a/b/../x.txt') === getcwd() . '/a/x.txt', realpath('nowhere')]);
attempt(fn() => [fopen('a/x.txt', 'x'), rmdir('a'), filesize('nowhere')]);
attempt(fn() => fread(fopen('z.txt', 'w'), 1));
$names = [];
$entries = new RecursiveDirectoryIterator('.', FilesystemIterator::SKIP_DOTS);
foreach ($walk = new RecursiveIteratorIterator($entries, RecursiveIteratorIterator::CHILD_FIRST) as $path => $info) {
    $names[] = "{$walk->getSubPathname()} {$info->getExtension()} {$walk->getDepth()}";
    $info->isDir() ? rmdir($path) : unlink($path);
}
sort($names);
attempt(fn() => [$names, rmdir($dir)]);
--EXPECTF--
true
[7,1]
["100640","40750",8,"dir"]
["one","2!"]
[true,true,true,1000]
[["z.txt","a\/x.txt"],["a"],["x.txt","b","..","."]]
[true,false]

Warning: fopen(a/x.txt): Failed to open stream: File exists in %s on line 23

Warning: rmdir(a): Directory not empty in %s on line 23

Warning: filesize(): stat failed for nowhere in %s on line 23
[false,false,false]

Notice: fread(): Read of 8192 bytes failed with errno=9 Bad file descriptor in %s on line 24
false
[["a  0","a\/b  1","a\/b\/c  2","a\/x.txt txt 1","z.txt txt 0"],true]
