/* The options that kiln and kiln-server share. Each returns NULL, or else what is wrong. */
#pragma once

#include "host/kiln.h"

/* -c FILE */
const char *configure_from_file(KilnEngine *engine, const char *path);

/* -d NAME[=VALUE] */
const char *define_setting(KilnEngine *engine, const char *definition);
