<?php
// The server is one that test_drivers.py has started.
define('PORT', (int) getenv('MYSQL_TEST_PORT') ?: exit("MYSQL_TEST_PORT is not set\n"));

function connect(string $host = '127.0.0.1'): mysqli
{
    return new mysqli($host, 'kiln', 'secret', 'kiln', PORT);
}

function connect_pdo(array $options = [], string $more = ''): PDO
{
    return new PDO('mysql:host=127.0.0.1;dbname=kiln;port=' . PORT . $more, 'kiln', 'secret', $options);
}

require __DIR__ . '/../phpt/pdo_sqlite/show.inc';
