/* The three formats, and the signatures that they share. */
#pragma once

#include "ext/phar/archive/archive.h"

#define HALT_TOKEN "__HALT_COMPILER();"

/* A reader fills an empty archive from its uncompressed image. */
Problem phar_format_read(Archive *archive, Range image);
Problem tar_format_read(Archive *archive, Range image);
Problem zip_format_read(Archive *archive, Range image);
bool tar_format_recognizes(Range image, const String *path);

/* A writer fills `next_image`, and sets each entry's `next_offset`. Entries are stored as they should be. */
Problem phar_format_write(Archive *archive);
Problem tar_format_write(Archive *archive);
Problem zip_format_write(Archive *archive);

/* What a signature covers: ranges, of which the second may be empty, and then some bytes. */
typedef struct Signed {
    Range first, second;
    Span tail;
} Signed;

/* Zero for OpenSSL's, which vary, and for an unknown kind. */
size_t signature_length(SignatureKind kind);
/* NULL for an unknown kind. */
const char *signature_name(int64_t kind);
/* Sets the archive's `signature`, by its `signature_kind`. */
Problem signature_make(Archive *archive, Signed content);
/* Records the signature, and tells whether it is right. */
bool signature_verify(Archive *archive, SignatureKind kind, Span signature, Signed content);

/* The files in .phar of a tar or zip archive */

#define MAGIC_STUB ".phar/stub.php"
#define MAGIC_ALIAS ".phar/alias.txt"
#define MAGIC_SIGNATURE ".phar/signature.bin"

/* Removes the entry, and gives its contents; NULL if there is none, or it is bad. */
String *magic_take(Archive *archive, String *name);
/* Takes the stub and the alias, and verifies any signature. `kind` is "tar" or "zip". */
Problem magic_read(Archive *archive, Signed content, const char *kind);
/* Signs, and gives the contents of MAGIC_SIGNATURE. */
Problem magic_sign(Archive *archive, Signed content, String **file);
