--TEST--
Arithmetic across changes of offset
--FILE--
<?php
$zone = new DateTimeZone('America/New_York');
foreach (['2021-03-13 02:30', '2021-11-06 01:30', '2050-03-12 12:00'] as $text) {
    $start = new DateTimeImmutable($text, $zone);
    foreach (['P1D', 'PT24H', 'PT25H', 'P1M1DT1H'] as $duration) {
        $end = $start->add(new DateInterval($duration));
        echo $end->format('c T '), $start->diff($end)->format('%R %m %d %h %a'), $end->diff($start)->format(' %R %m %d %h'), "\n";
    }
}
?>
--EXPECT--
2021-03-14T03:30:00-04:00 EDT + 0 1 1 1 - 0 1 1
2021-03-14T03:30:00-04:00 EDT + 0 1 1 1 - 0 1 1
2021-03-14T04:30:00-04:00 EDT + 0 1 2 1 - 0 1 2
2021-04-14T03:30:00-04:00 EDT + 1 1 1 32 - 1 1 1
2021-11-07T01:30:00-04:00 EDT + 0 0 24 1 - 0 0 24
2021-11-07T01:30:00-04:00 EDT + 0 0 24 1 - 0 0 24
2021-11-07T01:30:00-05:00 EST + 0 1 0 1 - 0 1 0
2021-12-07T02:30:00-05:00 EST + 1 1 1 31 - 1 1 1
2050-03-13T12:00:00-04:00 EDT + 0 1 0 1 - 0 1 0
2050-03-13T13:00:00-04:00 EDT + 0 1 1 1 - 0 1 1
2050-03-13T14:00:00-04:00 EDT + 0 1 2 1 - 0 1 2
2050-04-13T13:00:00-04:00 EDT + 1 1 1 32 - 1 1 1
