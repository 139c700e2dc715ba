/* From HHIR to vasm. */
#pragma once

#include "hhir/ir/ir.h"
#include "vasm/vasm.h"

/* The unit is analyzed. Each site's Recovery goes to `lasting`, and all else to the unit's arena. */
Vunit *ir_lower(IrUnit *unit, Arena *lasting);
