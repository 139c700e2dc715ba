kiln_extension(LINKS nettle zlib)
