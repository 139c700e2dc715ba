/* Text to and from HTML, for other extensions. */
#pragma once

#include "vm/value/string.h"

/* htmlspecialchars, or with `uses_all_entities` htmlentities. `encoding` may be NULL. */
String *html_escape(String *text, int64_t flags, const String *encoding, bool uses_all_entities,
                    bool double_encode);
/* strip_tags; `allowed` is like "<a><b>", in lower case. */
String *html_strip_tags(Span text, Span allowed);
