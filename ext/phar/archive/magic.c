/* The files in .phar, where a tar or zip archive keeps its stub, alias and signature. */
#include "ext/phar/archive/formats.h"

#include <endian.h>

String *magic_take(Archive *archive, String *name)
{
    Entry *entry = archive_find(archive, name);
    String *contents = NULL;
    if (entry) {
        string_release_nullable(entry_read_string(archive, entry, &contents));
        archive_remove(archive, name);
    }
    return contents;
}

Problem magic_read(Archive *archive, Signed content, const char *kind)
{
    const char *path = archive->path->data;
    archive->stub = magic_take(archive, LITERAL(MAGIC_STUB));
    archive->alias = magic_take(archive, LITERAL(MAGIC_ALIAS));
    if (archive->alias && !archive->alias->length)
        text_replace(&archive->alias, NULL);
    if (!archive_find(archive, LITERAL(MAGIC_SIGNATURE))) {
        bool needs_one = archive->stub && archive->format == FORMAT_TAR && archive_requires_signature();
        return needs_one ? string_printf("%s-based phar \"%s\" does not have a signature", kind, path) : NULL;
    }
    String *file = magic_take(archive, LITERAL(MAGIC_SIGNATURE));
    FieldReader fields = {text_or_empty(file)};
    SignatureKind scheme = field32(&fields);
    field32(&fields);
    bool is_right = signature_verify(archive, scheme, fields.rest, content);
    string_release_nullable(file);
    if (is_right)
        return NULL;
    return string_printf(
        archive->format == FORMAT_TAR
            ? "phar error: %s-based phar \"%s\" signature cannot be verified: broken signature"
            : "phar error: signature cannot be verified: broken signature in %s-based phar \"%s\"",
        kind, path);
}

Problem magic_sign(Archive *archive, Signed content, String **file)
{
    Problem problem = signature_make(archive, content);
    if (problem)
        return problem;
    uint32_t fields[] = {htole32(archive->signature_kind), htole32(archive->signature->length)};
    *file = string_concat_spans((Span){(const char *)fields, sizeof(fields)}, string_span(archive->signature),
                                SPAN(""));
    return NULL;
}
