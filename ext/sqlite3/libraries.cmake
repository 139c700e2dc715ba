kiln_extension(LOADS sqlite3)
