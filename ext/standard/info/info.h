#pragma once

/* Its part of phpinfo. */
void info_print_extension(const char *extension);
