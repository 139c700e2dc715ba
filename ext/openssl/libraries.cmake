kiln_extension(LOADS libcrypto libssl)
