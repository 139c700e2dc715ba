kiln_extension(LINKS libpcre2-8)
