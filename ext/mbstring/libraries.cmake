# Loaded at first use, but mbstring is never left out.
pkg_check_modules(ONIGURUMA REQUIRED QUIET oniguruma)
