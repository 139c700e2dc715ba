<?php
// The input is a date, and may have a format on a second line.
require __DIR__ . '/attempt.inc';
[$text, $format] = explode("\n", input(), 2) + [1 => DATE_RFC2822];
$base = new DateTimeImmutable('2024-02-29 01:30 Europe/London');
date_parse($text);
strtotime($text, 1700000000);
attempt($base->modify(...), $text)?->format($format);
attempt('date_parse_from_format', $format, $text);
attempt(fn() => DateTime::createFromFormat("!$format", $text) ?: null)?->format('c');
attempt(fn() => new DateTimeZone($text));
attempt(fn() => new DateInterval($text))?->format($format);
attempt(DateInterval::createFromDateString(...), $text)?->format($format);
attempt(DatePeriod::createFromISO8601String(...), $text);
