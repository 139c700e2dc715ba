kiln_extension(LOADS icu-i18n)
