#pragma once

/* Lets a forked child go on running PHP, with compiled code of its own. */
void fork_handlers_install(void);
