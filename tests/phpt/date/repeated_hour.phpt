--TEST--
Which of two equal wall times is meant depends on the zone and on how it is given
--FILE--
<?php
foreach (['Europe/Paris' => '2023-10-29 02:30', 'America/New_York' => '2022-11-06 01:30'] as $zone => $time) {
    date_default_timezone_set($zone);
    echo new DateTime("$time $zone")->format('P '), new DateTime($time)->format('P '), date('P ', strtotime($time)),
        DateTime::createFromFormat('Y-m-d H:i', $time)->format("P\n");
}
--EXPECT--
+02:00 +01:00 +01:00 +01:00
-04:00 -04:00 -04:00 -04:00
