<?php
foreach (['a.phar', 'b.phar.tar', 'c.phar.zip', 'd.tar', 'e.zip'] as $path) {
    $isExecutable = str_contains($path, '.phar');
    $archive = $isExecutable ? new Phar($path, alias: $path) : new PharData($path);
    $archive['folder/a.txt'] = 'text text text text';
    $archive['folder/a.txt']->setMetadata([1]);
    $archive->setMetadata('note');
    if ($isExecutable) {
        $archive->setStub('<?php __HALT_COMPILER();');
    }
    if (!str_contains($path, '.tar')) {
        $archive->compressFiles(Phar::GZ);
    }
}

// A signature would stop nearly every mutation. This clears its flag in the manifest.
$bytes = file_get_contents('a.phar');
$bytes[strpos($bytes, "?>\r\n") + 4 + 12] = "\0";
file_put_contents('unsigned', $bytes);
file_put_contents('compressed', gzencode($bytes));
