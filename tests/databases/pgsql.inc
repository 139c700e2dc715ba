<?php
// The server is one that test_drivers.py has started.
define('DSN', 'pgsql:host=127.0.0.1;dbname=kiln;port=' . (getenv('PGSQL_TEST_PORT') ?: exit("PGSQL_TEST_PORT is not set\n")));

function connect(array $options = []): Pdo\Pgsql
{
    return PDO::connect(DSN, 'kiln', 'secret', $options);
}

require __DIR__ . '/../phpt/pdo_sqlite/show.inc';
