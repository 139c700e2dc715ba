kiln_extension(LOADS libsodium)
