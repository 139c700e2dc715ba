<?php
// Enters a new, empty folder, which is removed when the script ends. Defines attempt().

function remove_tree(string $path): void
{
    if (is_link($path) || !is_dir($path)) {
        unlink($path);
        return;
    }
    foreach (array_diff(scandir($path), ['.', '..']) as $name) {
        remove_tree("$path/$name");
    }
    rmdir($path);
}

/** Prints, on one line, what each function returns or throws. */
function attempt(Closure ...$functions): void
{
    foreach ($functions as $function) {
        try {
            echo json_encode($function(), JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE), "\n";
        } catch (Throwable $e) {
            echo $e::class, ': ', $e->getMessage(), "\n";
        }
    }
}

define('SCRATCH', '/tmp/kiln-test-' . bin2hex(random_bytes(8)));
mkdir(SCRATCH);
chdir(SCRATCH);
$owner = getmypid();
register_shutdown_function(fn () => getmypid() === $owner && remove_tree(SCRATCH));
