/* For ext/random/engines.c alone; other files include base/chars.h or byte_set.h. */
#pragma once

#include "base/chars.h"
