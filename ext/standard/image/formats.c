/* The headers of image formats. The offsets are those of each format's specification. */
#include "ext/standard/image/image.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

Span image_bytes(ImageFile *file, size_t offset, size_t count)
{
    while (file->stream && file->bytes.length < offset + count) {
        String *more = stream_read(file->stream, STREAM_CHUNK_SIZE);
        if (more && more->length)
            builder_append_string(&file->bytes, more);
        else
            file->stream = NULL;
        string_release_nullable(more);
    }
    Span all = builder_span(&file->bytes);
    offset = MIN(offset, all.length);
    return (Span){all.data + offset, MIN(count, all.length - offset)};
}

static bool reaches(ImageFile *file, size_t length)
{
    return image_bytes(file, length - 1, 1).length;
}

static bool has_text(ImageFile *file, size_t offset, Span text)
{
    return bytes_compare(image_bytes(file, offset, text.length), text) == 0;
}

static uint32_t number_at(ImageFile *file, size_t offset, size_t size, bool is_big_endian)
{
    Span bytes = image_bytes(file, offset, size);
    uint32_t number = 0;
    for (size_t i = 0; i < bytes.length; i++)
        number = number << 8 | (uint8_t)bytes.data[is_big_endian ? i : bytes.length - 1 - i];
    return number;
}

static uint32_t big(ImageFile *file, size_t offset, size_t size)
{
    return number_at(file, offset, size, true);
}

static uint32_t little(ImageFile *file, size_t offset, size_t size)
{
    return number_at(file, offset, size, false);
}

static void set_size(Image *image, uint32_t width, uint32_t height, uint32_t bits)
{
    image->width = width;
    image->height = height;
    image->bits = bits;
}

static bool measure_gif(ImageFile *file, Image *image)
{
    uint32_t flags = big(file, 10, 1);
    set_size(image, little(file, 6, 2), little(file, 8, 2), flags & 0x80 ? (flags & 7) + 1 : 0);
    image->channels = 3;
    return reaches(file, 11);
}

static bool measure_png(ImageFile *file, Image *image)
{
    set_size(image, big(file, 16, 4), big(file, 20, 4), big(file, 24, 1));
    return reaches(file, 25);
}

static bool measure_psd(ImageFile *file, Image *image)
{
    set_size(image, big(file, 18, 4), big(file, 14, 4), 0);
    return reaches(file, 22);
}

static bool measure_bmp(ImageFile *file, Image *image)
{
    uint32_t header_size = little(file, 14, 4);
    if (header_size == 12)
        set_size(image, little(file, 18, 2), little(file, 20, 2), little(file, 24, 2));
    else /* a negative height means that the rows go down */
        set_size(image, little(file, 18, 4), (uint32_t)llabs((int32_t)little(file, 22, 4)),
                 little(file, 28, 2));
    return reaches(file, 30) && header_size >= 12 &&
           (header_size <= 64 || header_size == 108 || header_size == 124);
}

static bool measure_webp(ImageFile *file, Image *image)
{
    if (has_text(file, 12, SPAN("VP8 ")))
        set_size(image, little(file, 26, 2) & 0x3fff, little(file, 28, 2) & 0x3fff, 8);
    else if (has_text(file, 12, SPAN("VP8L")))
        set_size(image, (little(file, 21, 4) & 0x3fff) + 1, (little(file, 21, 4) >> 14 & 0x3fff) + 1, 8);
    else if (has_text(file, 12, SPAN("VP8X")))
        set_size(image, little(file, 24, 3) + 1, little(file, 27, 3) + 1, 8);
    return image->bits && reaches(file, 30);
}

/* Of several icons, the last with the most colours. A size of 0 stands for 256. */
static bool measure_ico(ImageFile *file, Image *image)
{
    uint32_t count = little(file, 4, 2);
    for (size_t entry = 6; entry < 6 + 16 * count && reaches(file, entry + 16); entry += 16) {
        if (little(file, entry + 6, 2) >= image->bits)
            set_size(image, big(file, entry, 1) ?: 256, big(file, entry + 1, 1) ?: 256,
                     little(file, entry + 6, 2));
    }
    return image->width;
}

static void keep_segment(ImageFile *file, Image *image, uint32_t number, size_t offset, size_t length)
{
    String *name = string_printf("APP%u", number);
    Span bytes = image_bytes(file, offset, length);
    if (bytes.length == length && !array_find_name(image->segments, name))
        array_set_name(&image->segments, name, value_from_span(bytes));
    string_release(name);
}

/* The code of the marker at or after *at, which moves past it; 0 at the end of the file. */
static uint32_t next_jpeg_marker(ImageFile *file, size_t *at)
{
    size_t start = *at;
    while (reaches(file, *at + 1) && big(file, *at, 1) != 0xff)
        ++*at;
    if (*at > start && reaches(file, *at + 1))
        builtin_warning("Corrupt JPEG data: %zu extraneous bytes before marker", *at - start);
    while (big(file, *at, 1) == 0xff)
        ++*at;
    return big(file, (*at)++, 1);
}

static bool measure_jpeg(ImageFile *file, Image *image)
{
    enum {
        SOF0 = 0xc0,
        DHT = 0xc4,
        JPG = 0xc8,
        DAC = 0xcc,
        SOF15 = 0xcf,
        EOI = 0xd9,
        SOS = 0xda,
        APP0 = 0xe0
    };
    bool has_frame = false;
    for (size_t at = 2;;) {
        uint32_t marker = next_jpeg_marker(file, &at), length = big(file, at, 2);
        if (marker == EOI || marker == SOS || length < 2)
            return has_frame;
        if (!has_frame && marker >= SOF0 && marker <= SOF15 && marker != DHT && marker != JPG &&
            marker != DAC) {
            set_size(image, big(file, at + 5, 2), big(file, at + 3, 2), big(file, at + 2, 1));
            image->channels = big(file, at + 7, 1);
            has_frame = true;
            if (!image->segments)
                return true;
        } else if (image->segments && (marker & ~15U) == APP0) {
            keep_segment(file, image, marker - APP0, at + 2, length - 2);
        }
        at += length;
    }
}

static bool measure_tiff(ImageFile *file, Image *image)
{
    enum { TAG_WIDTH = 0x100, TAG_HEIGHT = 0x101, TAG_EXIF_WIDTH = 0xa002, TAG_EXIF_HEIGHT = 0xa003 };
    static const uint8_t integer_sizes[] = {[1] = 1, [3] = 2, [4] = 4, [6] = 1, [8] = 2, [9] = 4};
    bool is_big = image->type == IMAGE_TIFF_MM;
    size_t directory = number_at(file, 4, 4, is_big), count = number_at(file, directory, 2, is_big);
    for (size_t entry = directory + 2; count--; entry += 12) {
        uint32_t tag = number_at(file, entry, 2, is_big), type = number_at(file, entry + 2, 2, is_big);
        uint32_t value =
            number_at(file, entry + 8, type < COUNT_OF(integer_sizes) ? integer_sizes[type] : 0, is_big);
        if (tag == TAG_WIDTH || tag == TAG_EXIF_WIDTH)
            image->width = value;
        else if (tag == TAG_HEIGHT || tag == TAG_EXIF_HEIGHT)
            image->height = value;
    }
    return image->width && image->height;
}

static uint32_t bit_field(const uint8_t *bytes, uint32_t first, uint32_t count)
{
    uint32_t field = 0;
    for (uint32_t bit = first; bit < first + count; bit++)
        field = field << 1 | (bytes[bit / 8] >> (7 - bit % 8) & 1);
    return field;
}

/* A rectangle in twentieths of a pixel: five bits give the width of each of its four fields. */
static bool measure_flash(ImageFile *file, Image *image)
{
    uint8_t header[32] = {0};
    Span stored = image_bytes(file, 8, image->type == IMAGE_SWC ? STREAM_CHUNK_SIZE : sizeof(header));
    uLongf length = image->type == IMAGE_SWC ? sizeof(header) : stored.length;
    if (image->type == IMAGE_SWC)
        uncompress(header, &length, (const Bytef *)stored.data, stored.length);
    else
        memcpy(header, stored.data, length);
    uint32_t size = bit_field(header, 0, 5);
    set_size(image, (bit_field(header, 5 + size, size) - bit_field(header, 5, size)) / 20,
             (bit_field(header, 5 + 3 * size, size) - bit_field(header, 5 + 2 * size, size)) / 20, 0);
    return length == sizeof(header);
}

static bool measure_codestream(ImageFile *file, size_t start, Image *image)
{
    if (big(file, start + 3, 1) != 0x51) {
        builtin_warning("JPEG2000 codestream corrupt(Expected SIZ marker not found after SOC)");
        return false;
    }
    set_size(image, big(file, start + 8, 4), big(file, start + 12, 4), 0);
    image->channels = big(file, start + 40, 2);
    for (uint32_t i = 0; i < image->channels; i++)
        image->bits = MAX(image->bits, big(file, start + 42 + 3 * i, 1) + 1);
    return image->channels && image->channels <= 256;
}

static bool measure_jpc(ImageFile *file, Image *image)
{
    return measure_codestream(file, 0, image);
}

/* Where the content of the first box of this type starts, among those from `at` on; 0 if there is none. */
static size_t find_box(ImageFile *file, size_t at, Span type)
{
    while (!has_text(file, at + 4, type)) {
        if (big(file, at, 4) < 8)
            return 0;
        at += big(file, at, 4);
    }
    return at + 8;
}

static bool measure_jp2(ImageFile *file, Image *image)
{
    size_t codestream = find_box(file, 0, SPAN("jp2c"));
    if (!codestream)
        builtin_warning("JP2 file has no codestreams at root level");
    return codestream && measure_codestream(file, codestream, image);
}

static void read_item_property(ImageFile *file, size_t box, Image *image)
{
    if (has_text(file, box + 4, SPAN("ispe"))) {
        set_size(image, big(file, box + 12, 4), big(file, box + 16, 4), image->bits);
    } else if (has_text(file, box + 4, SPAN("pixi"))) {
        image->channels = big(file, box + 12, 1);
        image->bits = big(file, box + 13, 1);
    }
}

/* Reads the properties that the `ipma` box associates with one item. */
static void read_item(ImageFile *file, size_t associations, size_t properties, uint32_t item, Image *image)
{
    size_t id_size = big(file, associations, 1) ? 4 : 2,
           index_size = 1 + (big(file, associations + 3, 1) & 1);
    size_t at = associations + 8;
    for (uint32_t left = big(file, associations + 4, 4); big(file, at, id_size) != item;) {
        if (left-- <= 1 || !reaches(file, at))
            return;
        at += id_size + 1 + index_size * big(file, at + id_size, 1);
    }
    for (uint32_t i = 0; i < big(file, at + id_size, 1); i++) {
        uint32_t index =
            big(file, at + id_size + 1 + i * index_size, index_size) & (index_size == 1 ? 0x7f : 0x7fff);
        size_t box = properties;
        for (uint32_t skipped = 1; skipped < index; skipped++)
            box += big(file, box, 4);
        if (index)
            read_item_property(file, box, image);
    }
}

/* AVIF and HEIF: the primary item, with one more channel if another item gives it transparency. */
static bool measure_items(ImageFile *file, Image *image)
{
    size_t meta = find_box(file, 0, SPAN("meta"));
    size_t primary = meta ? find_box(file, meta + 4, SPAN("pitm")) : 0;
    size_t group = primary ? find_box(file, meta + 4, SPAN("iprp")) : 0;
    size_t properties = group ? find_box(file, group, SPAN("ipco")) : 0;
    size_t associations = properties ? find_box(file, group, SPAN("ipma")) : 0;
    if (!associations)
        return false;
    Span brands = image_bytes(file, 0, meta);
    image->type =
        memmem(brands.data, MIN(brands.length, big(file, 0, 4)), "avi", 3) ? IMAGE_AVIF : IMAGE_HEIF;
    image->bits = 8;
    image->channels = 3;
    read_item(file, associations, properties, big(file, primary + 4, big(file, primary, 1) ? 4 : 2), image);
    Span all = image_bytes(file, properties, big(file, properties - 8, 4)), alpha = SPAN("auxiliary:alpha");
    image->channels += memmem(all.data, all.length, alpha.data, alpha.length) != NULL;
    return image->width;
}

static bool measure_iff(ImageFile *file, Image *image)
{
    if (!has_text(file, 8, SPAN("ILBM")) && !has_text(file, 8, SPAN("PBM ")))
        return false;
    size_t at = 12;
    while (reaches(file, at + 8) && !has_text(file, at, SPAN("BMHD")))
        at += 8 + (((size_t)big(file, at + 4, 4) + 1) & ~(size_t)1);
    set_size(image, big(file, at + 8, 2), big(file, at + 10, 2), big(file, at + 16, 1));
    return image->width && image->height && image->bits;
}

enum { LARGEST_WBMP_SIDE = 2048 };

/* Seven bits to a byte; 0 if it is too large. */
static uint32_t wbmp_number(ImageFile *file, size_t *at)
{
    uint32_t number = 0, byte;
    do {
        byte = big(file, (*at)++, 1);
        number = number << 7 | (byte & 0x7f);
    } while (byte & 0x80 && number <= LARGEST_WBMP_SIDE);
    return number <= LARGEST_WBMP_SIDE ? number : 0;
}

static bool measure_wbmp(ImageFile *file, Image *image)
{
    size_t at = 1;
    while (big(file, at++, 1) & 0x80)
        continue;
    image->width = wbmp_number(file, &at);
    image->height = wbmp_number(file, &at);
    return image->width && image->height && reaches(file, at);
}

/* C source that defines NAME_width and NAME_height. */
static bool measure_xbm(ImageFile *file, Image *image)
{
    String *text = string_new(image_bytes(file, 0, STREAM_CHUNK_SIZE));
    for (const char *line = text->data; line && *line; line = strchr(line + 1, '\n')) {
        char name[256];
        uint32_t value;
        if (sscanf(line, " #define %255s %9u", name, &value) != 2)
            continue;
        const char *suffix = strrchr(name, '_') ? strrchr(name, '_') + 1 : name;
        image->width = strcmp(suffix, "width") == 0 ? value : image->width;
        image->height = strcmp(suffix, "height") == 0 ? value : image->height;
    }
    string_release(text);
    return image->width && image->height;
}

#define SIGNATURE(text) \
    { \
        text, sizeof(text) - 1 \
    }

static const struct {
    ImageType type;
    size_t offset;
    Span signature;
    bool (*measure)(ImageFile *file, Image *image);
} formats[] = {
    {IMAGE_GIF, 0, SIGNATURE("GIF"), measure_gif},
    {IMAGE_JPEG, 0, SIGNATURE("\xff\xd8\xff"), measure_jpeg},
    {IMAGE_PNG, 0, SIGNATURE("\x89PNG\r\n\x1a\n"), measure_png},
    {IMAGE_SWF, 0, SIGNATURE("FWS"), measure_flash},
    {IMAGE_SWC, 0, SIGNATURE("CWS"), measure_flash},
    {IMAGE_PSD, 0, SIGNATURE("8BP"), measure_psd},
    {IMAGE_BMP, 0, SIGNATURE("BM"), measure_bmp},
    {IMAGE_JPC, 0, SIGNATURE("\xff\x4f\xff"), measure_jpc},
    {IMAGE_WEBP, 8, SIGNATURE("WEBP"), measure_webp},
    {IMAGE_TIFF_II, 0, SIGNATURE("II*\0"), measure_tiff},
    {IMAGE_TIFF_MM, 0, SIGNATURE("MM\0*"), measure_tiff},
    {IMAGE_IFF, 0, SIGNATURE("FORM"), measure_iff},
    {IMAGE_ICO, 0, SIGNATURE("\0\0\1\0"), measure_ico},
    {IMAGE_JP2, 4, SIGNATURE("jP  \r\n\x87\n"), measure_jp2},
    {IMAGE_AVIF, 4, SIGNATURE("ftypavi"), measure_items},
    {IMAGE_HEIF, 4, SIGNATURE("ftyphei"), measure_items},
    {IMAGE_HEIF, 4, SIGNATURE("ftypmif1"), measure_items},
    {IMAGE_WBMP, 0, SIGNATURE("\0"), measure_wbmp},
    {IMAGE_XBM, 0, SIGNATURE(""), measure_xbm},
};

bool image_measure(ImageFile *file, Image *image)
{
    size_t i = 0;
    while (!has_text(file, formats[i].offset, formats[i].signature))
        i++;
    image->type = formats[i].type;
    return formats[i].measure(file, image);
}
