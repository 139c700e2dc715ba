kiln_extension(LOADS libxml-2.0)
