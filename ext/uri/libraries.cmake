kiln_extension(LOADS liburiparser)
