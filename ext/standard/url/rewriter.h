/* The URL rewriter: an output handler that adds variables to a page's links and forms. */
#pragma once

#include "vm/value/string.h"

/* Each has its own variables, its own handler and its own settings for tags and hosts. */
typedef enum RewriterUser { REWRITER_OF_SCRIPT, REWRITER_OF_SESSION, REWRITER_USER_COUNT } RewriterUser;

/* The first one starts the handler. */
void rewriter_add_variable(RewriterUser user, String *name, String *value);
void rewriter_reset_variables(RewriterUser user);
