kiln_extension(LOADS libcurl)
