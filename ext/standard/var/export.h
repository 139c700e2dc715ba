/* Values as PHP source. */
#pragma once

#include "vm/value/string_builder.h"
