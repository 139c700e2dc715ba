kiln_extension(LOADS libmariadb)
