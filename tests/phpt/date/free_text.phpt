--TEST--
strtotime's formats
--FILE--
<?php
date_default_timezone_set('Europe/Amsterdam');
$texts = [
    '2021-03-04T05:06:07.5+02:00', '4 March 21 5pm', 'Mar 4th', '3/4/2021 noon', '2021W101', '@86400', 'tomorrow', 'last day of next month',
    'third friday of january 2022', 'monday next week', '-3 weekdays', '2 weeks 1 hour ago', '10:00 EST', '1999 America/Lima', 'nonsense text', '25:00',
];
foreach ($texts as $text) {
    $time = strtotime($text, 1600000000);
    echo $text, ': ', $time === false ? 'false' : date('D c', $time), "\n";
}
?>
--EXPECT--
2021-03-04T05:06:07.5+02:00: Thu 2021-03-04T04:06:07+01:00
4 March 21 5pm: Thu 2021-03-04T17:00:00+01:00
Mar 4th: Wed 2020-03-04T00:00:00+01:00
3/4/2021 noon: Thu 2021-03-04T12:00:00+01:00
2021W101: Mon 2021-03-08T00:00:00+01:00
@86400: Fri 1970-01-02T01:00:00+01:00
tomorrow: Mon 2020-09-14T00:00:00+02:00
last day of next month: Sat 2020-10-31T14:26:40+01:00
third friday of january 2022: Fri 2022-01-21T00:00:00+01:00
monday next week: Mon 2020-09-14T00:00:00+02:00
-3 weekdays: Wed 2020-09-09T14:26:40+02:00
2 weeks 1 hour ago: Sun 2020-08-30T13:26:40+02:00
10:00 EST: Sun 2020-09-13T17:00:00+02:00
1999 America/Lima: Mon 1999-09-13T21:26:40+02:00
nonsense text: false
25:00: false
