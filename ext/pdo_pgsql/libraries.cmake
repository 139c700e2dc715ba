kiln_extension(LOADS libpq)
