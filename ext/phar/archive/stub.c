/* The stub: the PHP code that runs when an archive is run. */
#include "ext/phar/archive/formats.h"

static void append_quoted(StringBuilder *code, Span text)
{
    builder_append_char(code, '\'');
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '\'' || text.data[i] == '\\')
            builder_append_char(code, '\\');
        builder_append_char(code, text.data[i]);
    }
    builder_append_char(code, '\'');
}

String *default_stub(Span index, Span web_index)
{
    StringBuilder code = {0};
    builder_append_chars(&code,
                         "<?php\n\n"
                         "Phar::interceptFileFuncs();\n"
                         "set_include_path('phar://' . __FILE__ . PATH_SEPARATOR . get_include_path());\n"
                         "Phar::webPhar(null, ");
    append_quoted(&code, web_index);
    builder_append_chars(&code, ");\ninclude 'phar://' . __FILE__ . '/' . ");
    append_quoted(&code, index);
    builder_append_chars(&code, ";\n" HALT_TOKEN " ?>\r\n");
    return builder_finish(&code);
}

Problem archive_set_stub(Archive *archive, Span code)
{
    for (size_t end = strlen(HALT_TOKEN); end <= code.length; end++) {
        if (span_equal_folded((Span){code.data + end - strlen(HALT_TOKEN), strlen(HALT_TOKEN)},
                              SPAN(HALT_TOKEN))) {
            text_replace(&archive->stub, string_concat_spans((Span){code.data, end - strlen(HALT_TOKEN)},
                                                             SPAN(HALT_TOKEN), SPAN(" ?>\r\n")));
            archive->is_modified = true;
            return NULL;
        }
    }
    if (archive->format == FORMAT_PHAR)
        return string_printf("illegal stub for phar \"%s\" (" HALT_TOKEN " is missing)", archive->path->data);
    return string_printf("illegal stub for %s-based phar \"%s\"",
                         archive->format == FORMAT_TAR ? "tar" : "zip", archive->path->data);
}
