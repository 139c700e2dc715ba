/* The size of a picture, from the header of its file. */
#include "ext/standard/image/size.stub.h"
#include "ext/standard/stream/stream.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"

/* A file that is read only as far as its header leads. */
typedef struct Picture {
    Stream *stream; /* or NULL, if `bytes` has it all */
    String *bytes;
    bool is_big_endian, is_cut_short;
    uint32_t width, height, bits, channels; /* the last two may stay zero */
    Array *segments;                        /* a JPEG's APPn */
} Picture;

static bool reaches(Picture *picture, size_t end)
{
    while (picture->stream && picture->bytes->length < end) {
        String *more = stream_read(picture->stream, MAX(picture->bytes->length, STREAM_CHUNK_SIZE));
        if (more && more->length)
            picture->bytes = string_append(picture->bytes, string_span(more));
        else
            picture->stream = NULL;
        string_release_nullable(more);
    }
    return picture->bytes->length >= end;
}

/* Zero past the end. */
static uint32_t number_at(Picture *picture, size_t offset, size_t size)
{
    picture->is_cut_short |= !reaches(picture, offset + size);
    uint32_t number = 0;
    for (size_t i = 0; i < size && !picture->is_cut_short; i++)
        number = number << 8 |
                 (unsigned char)picture->bytes->data[offset + (picture->is_big_endian ? i : size - 1 - i)];
    return number;
}

static bool has_at(Picture *picture, size_t offset, Span text)
{
    return reaches(picture, offset + text.length) &&
           memcmp(picture->bytes->data + offset, text.data, text.length) == 0;
}

/* Of two numbers side by side. */
static void read_size(Picture *picture, size_t offset, size_t size)
{
    picture->width = number_at(picture, offset, size);
    picture->height = number_at(picture, offset + size, size);
}

static bool read_gif(Picture *picture)
{
    read_size(picture, 6, 2);
    uint32_t flags = number_at(picture, 10, 1);
    picture->bits = flags & 0x80 ? (flags & 7) + 1 : 0;
    picture->channels = 3;
    return true;
}

static bool read_png(Picture *picture)
{
    read_size(picture, 16, 4);
    picture->bits = number_at(picture, 24, 1);
    return true;
}

static bool read_psd(Picture *picture)
{
    picture->height = number_at(picture, 14, 4);
    picture->width = number_at(picture, 18, 4);
    return true;
}

static bool read_bmp(Picture *picture)
{
    uint32_t header_size = number_at(picture, 14, 4);
    size_t size = header_size == 12 ? 2 : 4;
    read_size(picture, 18, size);
    if (picture->height > INT32_MAX) /* stored top down */
        picture->height = -picture->height;
    picture->bits = number_at(picture, 20 + 2 * size, 2);
    return (header_size >= 12 && header_size <= 64) || header_size == 108 || header_size == 124;
}

/* Of the icon with the most colours. */
static bool read_ico(Picture *picture)
{
    uint32_t count = number_at(picture, 4, 2);
    for (size_t i = 0, entry = 6; i < count && reaches(picture, entry + 16); i++, entry += 16) {
        if (number_at(picture, entry + 6, 2) < picture->bits)
            continue;
        read_size(picture, entry, 1);
        picture->bits = number_at(picture, entry + 6, 2);
    }
    picture->width += picture->width ? 0 : 256;
    picture->height += picture->height ? 0 : 256;
    return count >= 1 && count <= 1024;
}

static bool read_webp(Picture *picture)
{
    enum { SIDE_BITS = 14, SIDE_MASK = (1 << SIDE_BITS) - 1 };
    picture->bits = 8;
    if (has_at(picture, 8, SPAN("WEBPVP8 "))) {
        picture->width = number_at(picture, 26, 2) & SIDE_MASK;
        picture->height = number_at(picture, 28, 2) & SIDE_MASK;
    } else if (has_at(picture, 8, SPAN("WEBPVP8L"))) {
        picture->width = (number_at(picture, 21, 4) & SIDE_MASK) + 1;
        picture->height = (number_at(picture, 21, 4) >> SIDE_BITS & SIDE_MASK) + 1;
    } else if (has_at(picture, 8, SPAN("WEBPVP8X"))) {
        picture->width = number_at(picture, 24, 3) + 1;
        picture->height = number_at(picture, 27, 3) + 1;
    }
    return picture->width;
}

static bool read_tiff(Picture *picture)
{
    enum { TAG_WIDTH = 0x100, TAG_HEIGHT = 0x101, KIND_SHORT = 3, ENTRY_SIZE = 12 };
    size_t directory = number_at(picture, 4, 4);
    for (size_t i = 0, count = number_at(picture, directory, 2); i < count; i++) {
        size_t entry = directory + 2 + i * ENTRY_SIZE;
        uint32_t tag = number_at(picture, entry, 2);
        uint32_t value =
            number_at(picture, entry + 8, number_at(picture, entry + 2, 2) == KIND_SHORT ? 2 : 4);
        if (tag == TAG_WIDTH || tag == TAG_HEIGHT)
            *(tag == TAG_WIDTH ? &picture->width : &picture->height) = value;
    }
    return picture->width && picture->height;
}

static void keep_segment(Picture *picture, uint32_t number, size_t start, size_t length)
{
    String *name = string_printf("APP%u", number);
    if (reaches(picture, start + length) && !array_find_name(picture->segments, name))
        array_set_name(&picture->segments, name,
                       value_from_span((Span){picture->bytes->data + start, length}));
    string_release(name);
}

static bool read_jpeg(Picture *picture)
{
    enum {
        FRAME = 0xC0,
        HUFFMAN = 0xC4,
        RESERVED = 0xC8,
        ARITHMETIC = 0xCC,
        END = 0xD9,
        SCAN = 0xDA,
        APPLICATION = 0xE0
    };
    bool has_frame = false;
    for (size_t at = 2; reaches(picture, at + 4);) {
        uint32_t marker = number_at(picture, at + 1, 1), length = number_at(picture, at + 2, 2);
        if (number_at(picture, at, 1) != 0xFF || marker == 0xFF) {
            at++;
            continue;
        }
        if (marker == END || marker == SCAN || length < 2)
            break;
        if ((marker & 0xF0) == APPLICATION)
            keep_segment(picture, marker - APPLICATION, at + 4, length - 2);
        if ((marker & 0xF0) == FRAME && marker != HUFFMAN && marker != RESERVED && marker != ARITHMETIC &&
            !has_frame) {
            has_frame = true;
            picture->bits = number_at(picture, at + 4, 1);
            picture->height = number_at(picture, at + 5, 2);
            picture->width = number_at(picture, at + 7, 2);
            picture->channels = number_at(picture, at + 9, 1);
        }
        at += 2 + length;
    }
    return has_frame;
}

typedef struct Format {
    const char *signature;
    size_t signature_length;
    int type; /* its IMAGETYPE_ constant */
    const char *mime;
    bool (*read)(Picture *picture);
    bool is_big_endian;
} Format;

static const Format formats[] = {
    {"GIF", 3, 1, "image/gif", read_gif},
    {"\xFF\xD8\xFF", 3, 2, "image/jpeg", read_jpeg, true},
    {"\x89PNG\r\n\x1A\n", 8, 3, "image/png", read_png, true},
    {"8BP", 3, 5, "image/psd", read_psd, true},
    {"BM", 2, 6, "image/bmp", read_bmp},
    {"II*\0", 4, 7, "image/tiff", read_tiff},
    {"MM\0*", 4, 8, "image/tiff", read_tiff, true},
    {"\0\0\1\0", 4, 17, "image/vnd.microsoft.icon", read_ico},
    {"RIFF", 4, 18, "image/webp", read_webp},
};

static Value describe(const Picture *picture, const Format *format)
{
    Array *facts = array_empty();
    array_append(&facts, value_int(picture->width));
    array_append(&facts, value_int(picture->height));
    array_append(&facts, value_int(format->type));
    array_append(&facts,
                 value_string(string_printf("width=\"%u\" height=\"%u\"", picture->width, picture->height)));
    if (picture->bits)
        array_set_field(&facts, "bits", value_int(picture->bits));
    if (picture->channels)
        array_set_field(&facts, "channels", value_int(picture->channels));
    array_set_field(&facts, "mime", value_from_chars(format->mime));
    array_set_field(&facts, "width_unit", value_string(LITERAL("px")));
    array_set_field(&facts, "height_unit", value_string(LITERAL("px")));
    return value_array(facts);
}

/* Takes the picture's bytes. */
static Value examine(Picture picture, const String *name, Value *image_info)
{
    enum { SHORTEST_FILE = 12 };
    picture.segments = array_empty();
    Value result = value_bool(false);
    for (const Format *format = formats; format < formats + COUNT_OF(formats); format++) {
        picture.is_big_endian = format->is_big_endian;
        if (has_at(&picture, 0, (Span){format->signature, format->signature_length}) &&
            format->read(&picture) && !picture.is_cut_short)
            result = describe(&picture, format);
    }
    if (result.type != TYPE_ARRAY && !reaches(&picture, SHORTEST_FILE))
        builtin_notice("Error reading from %s!", name->data);
    string_release(picture.bytes);
    if (image_info)
        place_assign(image_info, value_array(picture.segments));
    else
        array_release(picture.segments);
    return result;
}

Value php_getimagesize(String *filename, Value *image_info)
{
    Stream *stream = stream_open(filename, "rb", OPEN_REPORTS_ERRORS, NULL);
    if (!stream)
        return value_bool(false);
    Value result = examine((Picture){stream, string_empty()}, filename, image_info);
    stream_release(stream);
    return result;
}

Value php_getimagesizefromstring(String *string, Value *image_info)
{
    return examine((Picture){NULL, string_retain(string)}, string, image_info);
}
