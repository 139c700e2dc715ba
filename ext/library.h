/* PHP's library as a whole. */
#pragma once

/* Makes its functions, classes, constants and stream wrappers known to the engine. Call it before any
 * request. */
void library_install(void);
