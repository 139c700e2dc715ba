kiln_extension(AFTER libxml)
