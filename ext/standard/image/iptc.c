/* IPTC metadata, which a JPEG file carries as a Photoshop resource in its APP13 segment. */
#include "ext/standard/image/iptc.stub.h"

#include "base/chars.h"
#include "ext/standard/stream/stream.h"
#include "vm/array/array.h"
#include "vm/request/environment.h"
#include "vm/request/output.h"

#include <unistd.h>

enum {
    TAG_MARK = 0x1C,
    MARKER = 0xFF,
    IMAGE_END = 0xD9,
    SCAN_START = 0xDA,
    APP0 = 0xE0,
    APP1 = 0xE1,
    APP13 = 0xED
};

static size_t load_big_endian(const char *bytes, size_t size)
{
    size_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | (unsigned char)bytes[i];
    return number;
}

Value php_iptcparse(String *iptc_block)
{
    enum { HEAD_SIZE = 5, LONG_HEAD_SIZE = 9 };
    Span rest = string_span(iptc_block);
    while (rest.length && !(rest.data[0] == TAG_MARK && (rest.data[1] == 1 || rest.data[1] == 2)))
        rest = span_from(rest, 1);
    Array *tags = array_empty();
    while (rest.length > HEAD_SIZE && rest.data[0] == TAG_MARK) {
        bool is_long = rest.data[3] & 0x80;
        if (is_long && rest.length <= LONG_HEAD_SIZE)
            break;
        size_t start = is_long ? LONG_HEAD_SIZE : HEAD_SIZE;
        size_t length =
            is_long ? load_big_endian(rest.data + HEAD_SIZE, 4) : load_big_endian(rest.data + 3, 2);
        if (length > rest.length - start)
            break;
        String *key = string_printf("%u#%03u", (unsigned char)rest.data[1], (unsigned char)rest.data[2]);
        Value *values = array_slot_name(&tags, key);
        if (values->type != TYPE_ARRAY)
            *values = value_array(array_empty());
        array_append(&values->array, value_from_span((Span){rest.data + start, length}));
        string_release(key);
        rest = span_from(rest, start + length);
    }
    return array_count(tags) ? value_array(tags) : value_bool(false);
}

static void append_size(StringBuilder *file, size_t size)
{
    builder_append(file, (Span){(char[]){(char)(size >> 8), (char)size}, 2});
}

static void append_segment(StringBuilder *file, const String *data)
{
    Span resource_head = SPAN("Photoshop 3.0\0"
                              "8BIM\4\4\0\0\0\0");
    size_t padded = align_up(data->length, 2);
    builder_append(file, SPAN("\xFF\xED"));
    append_size(file, 2 + resource_head.length + 2 + padded);
    builder_append(file, resource_head);
    append_size(file, padded);
    builder_append(file, (Span){data->data, padded});
}

/* Of the segment whose length field starts `rest`. */
static size_t segment_size(Span rest)
{
    size_t size = rest.length < 2 ? 0 : load_big_endian(rest.data, 2);
    return size < 2 ? rest.length : MIN(size, rest.length);
}

/* The new segment follows the first APP0 or APP1, and an old one is dropped. */
static void embed(StringBuilder *file, Span rest, const String *data)
{
    for (bool is_written = false; rest.length;) {
        const char *mark = memchr(rest.data, MARKER, rest.length);
        size_t before = mark ? (size_t)(mark - rest.data) + strspn(mark, "\xFF") : rest.length;
        builder_append(file, (Span){rest.data, before});
        unsigned char kind = (unsigned char)rest.data[before];
        if (before == rest.length || kind == IMAGE_END)
            return;
        rest = span_from(rest, before + 1);
        size_t size = kind == SCAN_START ? rest.length : segment_size(rest);
        if (kind == APP13) {
            builder_append(file, span_from(rest, MIN(size + 1, rest.length))); /* the next marker has begun */
            return;
        }
        builder_append(file, (Span){rest.data - 1, size + 1});
        rest = span_from(rest, size);
        if ((kind == APP0 || kind == APP1) && !is_written) {
            append_segment(file, data);
            is_written = true;
        }
    }
}

Value php_iptcembed(String *iptc_data, String *filename, int64_t spool)
{
    Span image_start = SPAN("\xFF\xD8");
    if (!path_is_permitted(filename->data))
        return value_bool(false);
    PathBuffer buffer;
    String *old =
        access(system_path(&buffer, filename->data), R_OK) == 0 ? stream_read_file(filename, 0) : NULL;
    if (!old) {
        builtin_warning("Unable to open %s", filename->data);
        return value_bool(false);
    }
    StringBuilder file = {0};
    if (span_starts_with(string_span(old), image_start)) {
        builder_append(&file, image_start);
        embed(&file, span_from(string_span(old), image_start.length), iptc_data);
    }
    string_release(old);
    if (spool > 0)
        output_write(builder_span(&file));
    Value result = file.length && spool < 2 ? value_string(builder_finish(&file)) : value_bool(file.length);
    builder_discard(&file);
    return result;
}
