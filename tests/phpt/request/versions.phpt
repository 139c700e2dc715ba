--TEST--
version_compare orders numbers and special words
--FILE--
<?php
$versions = ['1', '1.0-dev', '1.0a1', '1.0beta', '1.0RC1', '1.0rc2', '1.0', '1.0.0', '1.0pl1', '1.0.1', '1.10', '1.9', '1_9+x', ''];
foreach ($versions as $left) {
    foreach ($versions as $right) {
        echo '<=>'[version_compare($left, $right) + 1];
    }
    echo "\n";
}
--EXPECT--
=<<<<<<<<<<<<>
>=<<<<<<<<<<<>
>>=<<<<<<<<<<>
>>>=<<<<<<<<<>
>>>>=<<<<<<<<>
>>>>>=<<<<<<<>
>>>>>>=<<<<<<>
>>>>>>>=<<<<<>
>>>>>>>>=><<<>
>>>>>>>><=<<<>
>>>>>>>>>>=>>>
>>>>>>>>>><=>>
>>>>>>>>>><<=>
<<<<<<<<<<<<<=
