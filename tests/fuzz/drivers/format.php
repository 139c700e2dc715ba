<?php
// The input is a format, and may have a subject on a second line.
require __DIR__ . '/attempt.inc';
[$format, $subject] = explode("\n", input(), 2) + [1 => '12 apples'];
$values = [$subject, 7, -1.5e30, PHP_INT_MIN, (int) $subject, (float) $subject, NAN, ''];
attempt('sprintf', $format, ...$values);
attempt('sscanf', $subject, $format);
attempt('pack', $format, ...$values);
attempt('unpack', $format, $subject);
date($format, (int) $subject);
attempt('strftime', $format, (int) $subject);
