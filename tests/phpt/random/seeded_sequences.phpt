--TEST--
Seeded engines give PHP's sequences
--FILE--
<?php
mt_srand(42);
echo mt_rand(), ' ', mt_rand(1, 100), ' ', rand(1, 100), ' ', str_shuffle('abcdef'), "\n";
foreach (['Mt19937', 'PcgOneseq128XslRr64', 'Xoshiro256StarStar'] as $name) {
    $random = new Random\Randomizer(new ("Random\\Engine\\$name")(42));
    echo $random->getInt(0, 999), ' ', $random->getFloat(-1, 3), ' ', $random->getBytesFromString('abc', 5), ' ';
    echo implode($random->shuffleArray([1, 2, 3, 4])), ' ', unserialize(serialize($random))->nextInt(), "\n";
}
--EXPECT--
804318771 68 77 cafdbe
542 2.7483581608906 cbbcc 3124 335047475
514 0.80435121942113 aabba 4231 3942500336998746198
214 2.3937865714185 bbabc 4132 6633989454467100377
