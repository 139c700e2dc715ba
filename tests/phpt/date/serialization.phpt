--TEST--
The classes survive serialization
--FILE--
<?php
$start = DateTimeImmutable::createFromFormat('!d/m/y H\hi e', '31/01/20 07h08 +05:30');
$period = new DatePeriod($start, DateInterval::createFromDateString('last day of next month'), 2);
foreach ($period as $index => $date) {
    echo $index, ' ', $date->format(DATE_COOKIE), "\n";
}
foreach ([$start, $start->getTimezone(), new DateInterval('P1Y2W3DT4S'), $period] as $object) {
    echo json_encode(unserialize(serialize($object))), "\n";
}
?>
--EXPECT--
0 Friday, 31-Jan-2020 07:08:00 GMT+0530
1 Saturday, 29-Feb-2020 07:08:00 GMT+0530
2 Tuesday, 31-Mar-2020 07:08:00 GMT+0530
{"date":"2020-01-31 07:08:00.000000","timezone_type":1,"timezone":"+05:30"}
{"timezone_type":1,"timezone":"+05:30"}
{"y":1,"m":0,"d":17,"h":0,"i":0,"s":4,"f":0,"invert":0,"days":false,"from_string":false}
{"start":{"date":"2020-01-31 07:08:00.000000","timezone_type":1,"timezone":"+05:30"},"current":{"date":"2020-04-30 07:08:00.000000","timezone_type":1,"timezone":"+05:30"},"end":null,"interval":{"y":0,"m":1,"d":0,"h":0,"i":0,"s":0,"f":0,"invert":0,"days":false,"from_string":false},"recurrences":3,"include_start_date":true,"include_end_date":false}
