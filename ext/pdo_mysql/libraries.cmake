kiln_extension(AFTER mysqlnd)
