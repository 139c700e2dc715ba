/*
 * An archive, whatever its format: a table of entries whose bytes stay in a file until they are wanted.
 *
 * A changed entry's bytes go to the archive's spool. Saving writes a whole new image, which entries then
 * refer to, and copies it over the file. Nothing here runs PHP code, except to sign or verify with OpenSSL.
 *
 * A function that gives a Problem gives NULL, or else an owned message.
 */
#pragma once

#include "ext/phar/archive/bytes.h"
#include "ext/standard/string/path.h"
#include "vm/array/array.h"
#include "vm/request/environment.h"

#include <sys/stat.h>

typedef String *Problem;

/* The values of Phar's constants. */
typedef enum Format { FORMAT_PHAR = 1, FORMAT_TAR, FORMAT_ZIP } Format;
typedef enum SignatureKind {
    SIGNATURE_NONE,
    SIGNATURE_MD5,
    SIGNATURE_SHA1,
    SIGNATURE_SHA256,
    SIGNATURE_SHA512,
    SIGNATURE_OPENSSL = 16,
    SIGNATURE_OPENSSL_SHA256,
    SIGNATURE_OPENSSL_SHA512,
} SignatureKind;

typedef struct Entry {
    String *name;     /* without a slash at either end */
    String *metadata; /* serialized; or NULL */
    String *link;     /* of a link in a tar file; or NULL */
    Range stored;
    uint64_t next_offset; /* while saving */
    Compression stored_as, compression;
    uint64_t size;
    int64_t time;
    uint32_t crc, permissions;
    bool is_directory, is_hard_link, has_crc, is_checked;
} Entry;

typedef struct Archive {
    String *path;  /* the real one */
    String *alias; /* these five may be NULL */
    String *stub, *metadata, *signature, *private_key;
    Format format;
    Compression compression;
    SignatureKind signature_kind;
    uint16_t version;
    bool stores_alias, is_data, is_buffering, is_modified;
    bool is_pinned; /* it stays open, and is taken not to change, for the rest of the request */
    bool is_saving;
    uint32_t users; /* objects, streams, and C code that runs PHP code */

    Array *entries; /* from names to POINTERs */
    Array *folders; /* from the name of each directory to the set of names in it; NULL until wanted */
    Array *mounts;  /* from names to outside paths */
    Array *readers, *writers; /* from names to the number of open streams */

    struct stat status; /* of the file; zero if there is none yet */
    int file;           /* or -1 */
    Spool image, next_image, spool;
    struct Archive *next;
} Archive;

static inline Entry *entry_of(Value value)
{
    return (Entry *)value.pointer;
}

/* Takes `text`, which may be NULL. */
static inline void text_replace(String **place, String *text)
{
    string_release_nullable(*place);
    *place = text;
}

static inline Span text_or_empty(const String *text)
{
    return text ? string_span(text) : SPAN("");
}

/* The request's open archives. A pointer to one that has no users is good until the next is opened. */

/* Whether phar.readonly forbids changing it; any executable one, if it is NULL. */
bool archive_is_read_only(const Archive *archive);
bool archive_requires_signature(void);
/* NULL if there is none. Neither looks at the file system. */
Archive *archive_with_alias(Span alias);
Archive *archive_with_path(Span path);
/* Of a file that exists. */
Problem archive_open(const String *path, Archive **archive);
/* An empty one, whose file is written when it is saved. */
Archive *archive_create(const String *path, Format format, bool is_data);
void archive_close(Archive *archive);
/* Lets phar://alias/ name it. `alias` may be NULL. */
Problem archive_use_alias(Archive *archive, String *alias);
bool alias_is_valid(Span alias);
/* What the name of a file says. */
bool name_is_executable(Span path);
bool name_is_data(Span path);
Format format_of_name(Span path, Format otherwise);

/* Entries */

/* Why it cannot name an entry, or NULL. */
const char *entry_name_fault(Span name);
/* Whether it is the folder, or lies below it. */
bool entry_name_is_within(Span name, Span folder);
/* Whether it lies in .phar, where the tar and zip formats keep the stub and its kin. */
bool entry_name_is_magic(Span name);
Entry *archive_find(const Archive *archive, const String *name);
/* The same, through links. */
Entry *archive_find_target(const Archive *archive, const String *name);
/* The set of names in a directory, borrowed; NULL if there is no such. */
const Array *archive_folder(Archive *archive, const String *name);
/* The one of that name, added empty if there is none. */
Entry *archive_add(Archive *archive, String *name, bool is_directory);
void archive_remove(Archive *archive, String *name);
/* Renames the entry `from` and all below it; they replace any that have their new names. */
void archive_move(Archive *archive, const String *from, const String *to);
/* Copies all but the name; `target` may belong to another archive. */
bool entry_copy(Archive *archive, Entry *target, const Entry *source);
void archive_mount(Archive *archive, String *name, String *outside_path);
/* The outside path that Phar::mount has put at this name, or NULL. */
String *archive_mounted_path(const Archive *archive, const String *name);

/* Its contents become what has been written to the spool since `start`. */
void entry_take_spooled(Archive *archive, Entry *entry, uint64_t start);
/* Hands over its contents, and checks them. */
Problem entry_read(const Archive *archive, Entry *entry, Sink sink);
Problem entry_read_string(const Archive *archive, Entry *entry, String **contents);

/* Writes the file, unless it is buffering. */
Problem archive_save(Archive *archive);
/* The stub that runs `index`, or `web_index` for an HTTP request. */
String *default_stub(Span index, Span web_index);
/* Cuts the code after its __HALT_COMPILER(); and makes it the stub. */
Problem archive_set_stub(Archive *archive, Span code);

/* Counts a stream in `readers` or `writers`. */
static inline void count_stream(Array **counts, String *name, int change)
{
    Value *count = array_slot_name(counts, name);
    *count = value_int((count->type == TYPE_INT ? count->integer : 0) + change);
}

static inline bool has_stream(const Array *counts, const String *name)
{
    const Value *count = array_find_name(counts, name);
    return count && count->integer;
}
