<?php
// The first records of a saved profile, at several lengths.
$records = gzfile(__DIR__ . '/../../profiles/version-1.profile');
$records[0] = '{"format":"kiln-profile","version":1,"stats":{"side_exits":1,"pass_ms":{"gvn":0.5}}}' . "\n";
$end = array_pop($records);
for ($count = 1; $count < count($records) + 3; $count += 3) {
    file_put_contents("first-$count", [...array_slice($records, 0, $count), $end]);
}
