/* Leaving compiled code in the middle. */
#pragma once

#include "vasm/stack_map.h"

ExitHandler handle_exit;
