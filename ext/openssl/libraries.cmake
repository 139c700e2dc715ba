kiln_extension(LOADS libcrypto)
