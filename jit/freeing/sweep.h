/* Freeing stale PHP code, with all that the JIT has made of it. */
#pragma once

/* Starts a sweep if one is due. It goes on as requests end, and on the compiler's thread. */
void sweep_note_request(void);
