kiln_extension(LOADS libzip)
