#pragma once

#include "base/text.h"

/* Appends it so that it stays text in HTML or XML, between tags or in a quoted attribute. */
void markup_append_text(Text *out, Span text);
