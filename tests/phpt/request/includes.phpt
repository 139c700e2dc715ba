--TEST--
Includes search include_path and the working directory, and see changed files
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

mkdir('lib');
file_put_contents('lib/a.php', '<?php return ++$GLOBALS["count"];');
symlink('lib/a.php', 'link.php');
$count = 0;
set_include_path('.:lib');
attempt(fn() => [include 'a.php', include_once './link.php', require 'link.php']);
file_put_contents('lib/a.php', '<?php return --$GLOBALS["count"];');
attempt(fn() => include 'a.php');
attempt(fn() => array_map('basename', array_slice(get_included_files(), 1)));
attempt(fn() => include './a.php');
attempt(fn() => require 'missing.php');
file_put_contents('lib/a.php', '<?php if (');
attempt(fn() => include 'a.php');
array_map('unlink', ['link.php', 'lib/a.php']);
rmdir('lib');
rmdir($dir);
--EXPECTF--
[1,true,2]
1
["a.php"]

Warning: include(./a.php): Failed to open stream: No such file or directory in %s on line 24

Warning: include(): Failed opening './a.php' for inclusion (include_path='.:lib') in %s on line 24
false

Warning: require(missing.php): Failed to open stream: No such file or directory in %s on line 25
Error: Failed opening required 'missing.php' (include_path='.:lib')
ParseError: Unclosed '('
