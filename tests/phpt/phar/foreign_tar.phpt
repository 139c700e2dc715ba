--TEST--
A tar file from another program: long names, links, and names that point outside the folder
--FILE--
<?php
require __DIR__ . '/../scratch.inc';
function member(string $name, string $contents = '', string $type = '0', string $link = ''): string
{
    $header = pack('a100a8a16a12a12a8aa100a255', $name, '0000644', '', decoct(strlen($contents)), '0', '        ', $type, $link, "ustar\x0000");
    $header = substr_replace($header, pack('a8', decoct(array_sum(unpack('C*', $header)))), 148, 8);
    return $header . str_pad($contents, (strlen($contents) + 511) & ~511, "\0");
}
$long = str_repeat('n', 150);
$tar = member('pax_global_header', "13 comment=x\n", 'g') . member('./', type: '5') . member('./dir/file', 'text')
    . member('dir/soft', type: '2', link: 'file') . member('hard', type: '1', link: './dir/file')
    . member('././@LongLink', "$long\0", 'L') . member('cut', 'gnu')
    . member('header', "14 path=posix\n", 'x') . member('cut', 'pax')
    . member('../../up', 'up') . member('/absolute', 'absolute') . member('out', type: '2', link: '../../beside');
file_put_contents('beside', 'outside');
file_put_contents('a.tgz', gzencode(substr($tar, 0, 2000)) . gzencode(substr($tar, 2000)));
new PharData('a.tgz')->extractTo('to/here');
foreach (['dir/soft', 'hard', $long, 'posix', 'up', 'absolute', 'out'] as $name) {
    echo '[', file_get_contents("to/here/$name"), is_link("to/here/$name") ? ' link]' : ']';
}
attempt(fn () => [scandir('.'), scandir('to')]);
--EXPECT--
[text][text][gnu][pax][up][absolute][][[".","..","a.tgz","beside","to"],[".","..","here"]]
