/* The system's log. The name and options under which a request writes to it are its own. */
#pragma once

#include "vm/value/string.h"

/* As openlog(3) and closelog(3). Until then the settings syslog.ident and syslog.facility hold. */
void system_log_open(String *name, int options, int facility);
void system_log_close(void);
/* One entry for each line, with the escapes that syslog.filter asks for. */
void system_log_write(int priority, Span message);
