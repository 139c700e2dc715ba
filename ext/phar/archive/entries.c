/* An archive's entries: their tree and their contents. */
#include "ext/hash/algorithm.h"
#include "ext/phar/archive/archive.h"
#include "ext/standard/string/path.h"
#include "vm/request/environment.h"

#include <time.h>

enum { MOST_LINKS = 40 };

Entry *archive_find(const Archive *archive, const String *name)
{
    const Value *found = array_find_name(archive->entries, name);
    return found ? entry_of(*found) : NULL;
}

/* With its final slash. */
static Span parent_of(Span name)
{
    const char *slash = memrchr(name.data, '/', name.length);
    return (Span){name.data, slash ? (size_t)(slash - name.data) + 1 : 0};
}

Entry *archive_find_target(const Archive *archive, const String *name)
{
    Entry *entry = archive_find(archive, name);
    for (int i = 0; entry && entry->link && i < MOST_LINKS; i++) {
        bool is_from_root = entry->is_hard_link || entry->link->data[0] == '/';
        String *path = string_concat_spans(is_from_root ? SPAN("") : parent_of(string_span(entry->name)),
                                           string_span(entry->link), SPAN(""));
        String *target = path_confine(string_span(path));
        entry = archive_find(archive, target);
        string_release(path);
        string_release(target);
    }
    return entry && !entry->link ? entry : NULL;
}

/* Gives its set of names, and whether it had to be added. */
static Array **add_folder(Archive *archive, Span name, bool *is_new)
{
    String *key = string_new(name);
    Value *slot = array_slot_name(&archive->folders, key);
    string_release(key);
    *is_new = slot->type != TYPE_ARRAY;
    if (*is_new)
        *slot = value_array(array_empty());
    return &slot->array;
}

static void add_to_tree(Archive *archive, Span name, bool is_directory)
{
    bool is_new = true;
    if (is_directory)
        add_folder(archive, name, &is_new);
    while (is_new && name.length) {
        Span parent = parent_of(name);
        String *own = string_new(span_from(name, parent.length));
        name.length = parent.length - (parent.length > 0);
        array_slot_name(add_folder(archive, name, &is_new), own);
        string_release(own);
    }
}

const Array *archive_folder(Archive *archive, const String *name)
{
    if (!archive->folders) {
        archive->folders = array_empty();
        add_to_tree(archive, SPAN(""), true);
        array_each(item, archive->entries)
            add_to_tree(archive, string_span(entry_key(item).string), entry_of(*item.slot)->is_directory);
        array_each(item, archive->mounts)
            add_to_tree(archive, string_span(entry_key(item).string), false);
    }
    const Value *found = array_find_name(archive->folders, name);
    return found ? found->array : NULL;
}

static void forget_folders(Archive *archive)
{
    array_release_nullable(archive->folders);
    archive->folders = NULL;
}

Entry *archive_add(Archive *archive, String *name, bool is_directory)
{
    Value *slot = array_slot_name(&archive->entries, name);
    archive->is_modified = true;
    if (slot->type == TYPE_POINTER)
        return entry_of(*slot);
    Entry *entry = heap_alloc(sizeof(Entry));
    *entry = (Entry){string_retain(name), .time = time(NULL), .permissions = is_directory ? 0777 : 0666,
                     .is_directory = is_directory, .has_crc = true};
    *slot = value_pointer(entry);
    if (archive->folders)
        add_to_tree(archive, string_span(name), is_directory);
    return entry;
}

void archive_remove(Archive *archive, String *name)
{
    Entry *entry = entry_of(array_take(&archive->entries, key_of_name(name)));
    string_release(entry->name);
    string_release_nullable(entry->metadata);
    string_release_nullable(entry->link);
    heap_free(entry, sizeof(Entry));
    forget_folders(archive);
    archive->is_modified = true;
}

/* All leave before any arrives, since one's new name may be another's old one. */
void archive_move(Archive *archive, const String *from, const String *to)
{
    Array *moving = array_empty();
    array_each(item, archive->entries) {
        if (entry_name_is_within(string_span(entry_key(item).string), string_span(from)))
            array_append(&moving, *item.slot);
    }
    array_each(item, moving)
        array_remove(&archive->entries, key_of_name(entry_of(*item.slot)->name));
    array_each(item, moving) {
        Entry *entry = entry_of(*item.slot);
        Span rest = span_from(string_span(entry->name), from->length);
        text_replace(&entry->name, string_concat_spans(string_span(to), rest, SPAN("")));
        if (archive_find(archive, entry->name))
            archive_remove(archive, entry->name);
        array_set_name(&archive->entries, entry->name, *item.slot);
    }
    array_release(moving);
    forget_folders(archive);
    archive->is_modified = true;
}

bool entry_copy(Archive *archive, Entry *target, const Entry *source)
{
    Entry copy = *source;
    copy.name = target->name;
    copy.metadata = source->metadata ? string_retain(source->metadata) : NULL;
    copy.link = source->link ? string_retain(source->link) : NULL;
    string_release_nullable(target->metadata);
    string_release_nullable(target->link);
    uint64_t start = archive->spool.length;
    bool is_copied = range_copy(source->stored, sink_to_spool(&archive->spool));
    copy.stored = spool_range(&archive->spool, start);
    *target = copy;
    return is_copied;
}

void archive_mount(Archive *archive, String *name, String *outside_path)
{
    array_set_name(&archive->mounts, name, value_string(string_retain(outside_path)));
    forget_folders(archive);
}

String *archive_mounted_path(const Archive *archive, const String *name)
{
    array_each(item, archive->mounts) {
        const String *point = entry_key(item).string;
        if (entry_name_is_within(string_span(name), string_span(point)))
            return string_concat_spans(string_span(item.slot->string),
                                       span_from(string_span(name), point->length), SPAN(""));
    }
    return NULL;
}

void entry_take_spooled(Archive *archive, Entry *entry, uint64_t start)
{
    entry->stored = spool_range(&archive->spool, start);
    entry->stored_as = entry->compression = COMPRESSION_NONE;
    entry->size = entry->stored.length;
    entry->has_crc = false;
    entry->time = time(NULL);
    text_replace(&entry->link, NULL);
    archive->is_modified = true;
}

typedef struct Check {
    Sink sink;
    uint64_t left;
    uint32_t crc;
    bool sums, is_refused;
} Check;

static bool check_piece(void *data, Span bytes)
{
    Check *check = data;
    if (bytes.length > check->left)
        return false;
    check->left -= bytes.length;
    check->crc = check->sums ? crc32_add(check->crc, bytes) : 0;
    check->is_refused = check->sink.take && !check->sink.take(check->sink.data, bytes);
    return !check->is_refused;
}

Problem entry_read(const Archive *archive, Entry *entry, Sink sink)
{
    if (!compression_is_available(entry->stored_as))
        return string_printf(
            "phar error: unable to read phar \"%s\" (libbz2 is needed to decompress file \"%s\")",
            archive->path->data, entry->name->data);
    /* The sink may run PHP code after a failure, and only then. */
    Check check = {sink, entry->size, .sums = !(entry->has_crc && entry->is_checked)};
    String *name = string_retain(entry->name);
    bool is_whole =
        range_decompress(entry->stored, entry->stored_as, false, (Sink){check_piece, &check}) && !check.left;
    Problem problem = NULL;
    if (check.is_refused) {
        problem = string_printf("phar error: unable to write the contents of \"%s\" in phar \"%s\"",
                                name->data, archive->path->data);
    } else if (!is_whole || (check.sums && entry->has_crc && check.crc != entry->crc)) {
        problem = string_printf("phar error: internal corruption of phar \"%s\" (%s mismatch on file \"%s\")",
                                archive->path->data, is_whole ? "crc32" : "actual filesize", name->data);
    } else if (check.sums) {
        entry->crc = check.crc;
        entry->has_crc = entry->is_checked = true;
    }
    string_release(name);
    return problem;
}

Problem entry_read_string(const Archive *archive, Entry *entry, String **contents)
{
    StringBuilder bytes = {0};
    Problem problem = entry_read(archive, entry, sink_to_builder(&bytes));
    *contents = problem ? NULL : builder_finish(&bytes);
    builder_discard(&bytes);
    return problem;
}
