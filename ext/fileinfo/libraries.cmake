kiln_extension(HEADERS magic.h)
