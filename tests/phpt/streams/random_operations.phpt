--TEST--
Seeded reads, writes and seeks agree with a string model on each kind of stream
--FILE--
<?php
foreach (['php://memory', 'php://temp/maxmemory:3000', null] as $path) {
    mt_srand(7);
    $stream = $path ? fopen($path, 'w+') : tmpfile();
    [$model, $position, $mistakes] = ['', 0, 0];
    for ($step = 0; $step < 3000; $step++) {
        $size = mt_rand(1, mt_rand(0, 9) ? 50 : 20000);
        switch (mt_rand(0, 3)) {
            case 0:
                $bytes = substr(str_repeat("$step\n" . str_repeat('.', mt_rand(0, 60)), $size), 0, $size);
                $mistakes += fwrite($stream, $bytes) !== $size;
                $model = substr_replace($model, $bytes, $position, $size);
                $position += $size;
                break;
            case 1:
                $expected = substr($model, $position, $size);
                $mistakes += fread($stream, $size) !== $expected;
                $position += strlen($expected);
                break;
            case 2:
                $expected = substr($model, $position, min($size, strcspn($model, "\n", $position) + 1));
                $mistakes += (string) fgets($stream, $size + 1) !== $expected;
                $position += strlen($expected);
                break;
            default:
                $target = mt_rand(0, strlen($model));
                $whence = mt_rand(SEEK_SET, SEEK_END);
                $mistakes += fseek($stream, $target - [0, $position, strlen($model)][$whence], $whence) !== 0;
                $position = $target;
        }
        $mistakes += ftell($stream) !== $position;
    }
    var_dump($mistakes, stream_get_contents($stream, null, 0) === $model);
}
--EXPECT--
int(0)
bool(true)
int(0)
bool(true)
int(0)
bool(true)
