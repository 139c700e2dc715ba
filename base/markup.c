#include "base/markup.h"

void markup_append_text(Text *out, Span text)
{
    for (const char *at = text.data; at < text.data + text.length; at++) {
        if ((uint8_t)*at < ' ' && *at != '\n' && *at != '\t')
            text_append(out, SPAN("\uFFFD")); /* XML has no way to write these */
        else if (strchr("<>&\"'", *at))
            text_printf(out, "&#%d;", *at);
        else
            text_append_char(out, *at);
    }
}
