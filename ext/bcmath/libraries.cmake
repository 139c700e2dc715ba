kiln_extension(LOADS gmp)
