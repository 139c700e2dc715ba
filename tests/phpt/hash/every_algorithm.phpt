--TEST--
Each algorithm gives its digest, however the input is cut, copied or serialized
--FILE--
<?php
$input = str_repeat("The quick brown fox \xFF", 17);
foreach (hash_algos() as $name) {
    $context = hash_init($name);
    foreach (str_split($input, 37) as $piece) {
        hash_update($context, $piece);
        $context = in_array($name, ['xxh3', 'xxh128']) ? clone $context : unserialize(serialize($context));
    }
    echo $name, ' ', substr(hash($name, $input), 0, 32), hash_final($context) === hash($name, $input) ? '' : ' differs', "\n";
}
?>
--EXPECT--
md2 f5c10790c18473d6b9dd89886490371c
md4 b627afd8631f4643e64e36b10e13ab2b
md5 7794053166168bab032abe0c0bd689b4
sha1 8f7e191ef99b963b8e3e3e65df483ec7
sha224 e0270087ed585407b01b796fef4f283f
sha256 b9f618e42c3429478fb8a3e819ffdbfc
sha384 e4aa481a0a1069ff0ae2471e140a0cc2
sha512/224 28f8d4f5d2f2cb0dbfea30d0cc5efd3e
sha512/256 32e633737f773148df5f2aa1c299c9fd
sha512 18611a0671c7f66629ea9d6e71943467
sha3-224 e9f4ac2c55615afe32c862f2298318e0
sha3-256 7da4c87b5f4e629d6927a06975345390
sha3-384 7827a11cb061408489960fa61cbe69f5
sha3-512 c3243e8eb0201d103d7bf0ec4471a414
ripemd128 c438c8044e5990412a8e311f80c7806a
ripemd160 b288dec3d2c40b3eca6f5fd9b1394549
ripemd256 5689a1dd7c10015776ba75461a4177eb
ripemd320 375b9e2cdee1fa0a50eee4c77d444e32
whirlpool 494781689a5983c64d2da68e657f1d54
tiger128,3 f0dbd03c0e91acde734ce49fd22a60e3
tiger160,3 f0dbd03c0e91acde734ce49fd22a60e3
tiger192,3 f0dbd03c0e91acde734ce49fd22a60e3
tiger128,4 2232c0d4c7c3733d260ba46d08416f2b
tiger160,4 2232c0d4c7c3733d260ba46d08416f2b
tiger192,4 2232c0d4c7c3733d260ba46d08416f2b
snefru 232a4d959e8ff3ed7dd5a2a41b6eda15
snefru256 232a4d959e8ff3ed7dd5a2a41b6eda15
gost 9b74cf772bdb63ab89e1574a9bc28b1c
gost-crypto 0b5b30147b8bd1dab15846ad38ca7789
adler32 11648b53
crc32 6a01b4a5
crc32b 27405891
crc32c f49c7500
fnv132 3c2b7cbb
fnv1a32 43e0041b
fnv164 d81079be9b6c2d3b
fnv1a64 3a22e3080570049b
joaat 957988fb
murmur3a fba45651
murmur3c 9fcaad0b6aa4a6e5ce3b4f53d93128ee
murmur3f 2f52bebd749803fb617fd032b6b16870
xxh32 abbfa29a
xxh64 6cb9c877c0bfc000
xxh3 9bfa08a28cb7538e
xxh128 49471805ba9e5ec19bfa08a28cb7538e
haval128,3 e69ab6fd413053d878030fe9356beaac
haval160,3 d043daad9e14ba80bd875a937294eb3c
haval192,3 623660b707a4a6f974291396e1de1e7b
haval224,3 5a361d18db98cc38636c00d28e2b2382
haval256,3 7fcb5d7cd1cc3b9c597ccccd9e066a7d
haval128,4 48ba134d35120641f192e1c7ea6f94e1
haval160,4 21b66ea0ca1adbe0542c04aa67e91feb
haval192,4 8897dfcaf969fa36a0851b1aadee1703
haval224,4 cdf24fa7da964483f66cbda45491b5b9
haval256,4 4c93f13b3d33d305c2ce1f32c845bf40
haval128,5 23c2e8d264e60868ad14b4deeea355da
haval160,5 dd49f7f84f8a99b30e7bb00f247778be
haval192,5 00ba4c32e2c92d748a4bf67e45eefce7
haval224,5 2772722bd2dce92afa3ae5857a26306a
haval256,5 49cb5c75e83ad8a5155ec11faabe0fbc
