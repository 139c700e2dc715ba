/* From HHIR to vasm. */
#pragma once

#include "hhir/ir/ir.h"
#include "vasm/vasm.h"

/* The unit is analyzed. Recoveries and the pool of their entries go to `lasting`, all else to its arena. */
Vunit *ir_lower(IrUnit *unit, Arena *lasting, const uint32_t **recovery_entries);
