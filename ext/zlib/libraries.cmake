kiln_extension(LINKS zlib)
