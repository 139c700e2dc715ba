kiln_extension(AFTER sqlite3)
