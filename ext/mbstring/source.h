/* zend.multibyte: scripts in an encoding other than the internal one. */
#pragma once

#include "vm/value/string.h"

/* For LoaderHooks.recode. */
String *source_recode(String *path, Span text, bool starts_as_code);
