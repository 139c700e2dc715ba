<?php
/** Prints how many of some seeded, awkward texts do not come back from the query as they went in. */
function count_changed(PDO $db, string $sql, array $pieces): void
{
    mt_srand(1);
    $statement = $db->prepare($sql);
    $changed = 0;
    for ($i = 0; $i < 300; $i++) {
        $text = implode(array_map(fn() => $pieces[mt_rand(0, count($pieces) - 1)], range(0, $i % 7)));
        $statement->execute([$text]);
        $changed += $statement->fetchAll(PDO::FETCH_COLUMN) !== [$text];
    }
    echo "$changed\n";
}

const PIECES = ["'", '"', '\\', '`', '?', ':a', '-- ', '/*', '*/', '#', '$$', ';', "\n", '%', 'x'];
