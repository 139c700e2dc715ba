/* kiln.dump=html: a page with each chosen region's stages side by side. */
#pragma once

#include "jit/tiers/translation.h"

/* Adds the region to the page. `stages` is what kiln.dump prints of it, from the region to vasm. Thread-safe.
 */
void dump_page_add(const Translation *translation, Span stages);
