<?php
// Reads calendars, expands their recurring events and writes them again. Needs Debian's php-sabre-vobject.

use Sabre\VObject\Reader;

require __DIR__ . '/../harness.php';
require __DIR__ . '/../inputs/text.php';
require 'Sabre/VObject/autoload.php';

function event(BenchRandom $r, int $id): string
{
    $start = sprintf('2024%02d%02dT%02d0000', 1 + $r->below(6), 1 + $r->below(28), 8 + $r->below(9));
    $rule = $r->pick(['FREQ=DAILY;COUNT=5', 'FREQ=WEEKLY;BYDAY=MO,TH;COUNT=6', 'FREQ=MONTHLY;BYDAY=2TU;COUNT=4']);
    return implode("\r\n", [
        'BEGIN:VEVENT', "UID:event-$id", "DTSTART;TZID=Europe/Berlin:$start", 'DURATION:PT45M', "RRULE:$rule",
        'SUMMARY:' . gen_words($r, 4), 'DESCRIPTION:' . gen_sentence($r),
        'ATTENDEE;ROLE=CHAIR;CN="' . gen_name($r) . '":mailto:' . gen_noun($r) . '@example.org', "END:VEVENT\r\n",
    ]);
}

bench(
    fn (BenchRandom $r, int $scale) => gen_list(6 * $scale, fn () => "BEGIN:VCALENDAR\r\nVERSION:2.0\r\n"
        . implode(gen_list(15, fn ($id) => event($r, $id))) . "END:VCALENDAR\r\n"),
    fn (array $files) => implode(array_map(function ($file) {
        $calendar = Reader::read($file);
        $calendar->expand(new DateTime('2024-01-01 UTC'), new DateTime('2025-01-01 UTC'));
        return $calendar->serialize();
    }, $files)),
);
