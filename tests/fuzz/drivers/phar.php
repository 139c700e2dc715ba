<?php
require __DIR__ . '/attempt.inc';

// Mends the checksums of tar headers, which would stop nearly every mutation.
$bytes = input();
for ($at = 0; $at + 512 <= strlen($bytes); $at += 512) {
    if (substr($bytes, $at + 257, 5) == 'ustar') {
        $header = substr_replace(substr($bytes, $at, 512), '        ', 148, 8);
        $bytes = substr_replace($bytes, sprintf("%06o\0 ", array_sum(unpack('C*', $header))), $at + 148, 8);
    }
}

foreach (['input.phar' => Phar::class, 'input.tar' => PharData::class] as $path => $class) {
    file_put_contents($path, $bytes);
    attempt(function () use ($path, $class) {
        $archive = new $class($path);
        attempt($archive->getMetadata(...), ['allowed_classes' => false]);
        attempt($archive->getSignature(...));
        attempt($archive->getStub(...));
        foreach (new RecursiveIteratorIterator($archive) as $entry) {
            attempt($entry->getMetadata(...), ['allowed_classes' => false]);
            attempt($entry->getContent(...));
        }
    });
    unlink($path);
}
