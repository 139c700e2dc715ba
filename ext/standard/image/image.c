#include "ext/standard/image/image.h"

#include "ext/standard/image/image.stub.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/value/ref.h"

static const struct {
    const char *extension, *mime_type;
} image_names[IMAGE_TYPE_COUNT] = {
    [IMAGE_GIF] = {".gif", "image/gif"},
    [IMAGE_JPEG] = {".jpeg", "image/jpeg"},
    [IMAGE_PNG] = {".png", "image/png"},
    [IMAGE_SWF] = {".swf", "application/x-shockwave-flash"},
    [IMAGE_PSD] = {".psd", "image/psd"},
    [IMAGE_BMP] = {".bmp", "image/bmp"},
    [IMAGE_TIFF_II] = {".tiff", "image/tiff"},
    [IMAGE_TIFF_MM] = {".tiff", "image/tiff"},
    [IMAGE_JPC] = {".jpc"},
    [IMAGE_JP2] = {".jp2", "image/jp2"},
    [IMAGE_JPX] = {".jpx"},
    [IMAGE_JB2] = {".jb2"},
    [IMAGE_SWC] = {".swf", "application/x-shockwave-flash"},
    [IMAGE_IFF] = {".iff", "image/iff"},
    [IMAGE_WBMP] = {".bmp", "image/vnd.wap.wbmp"},
    [IMAGE_XBM] = {".xbm", "image/xbm"},
    [IMAGE_ICO] = {".ico", "image/vnd.microsoft.icon"},
    [IMAGE_WEBP] = {".webp", "image/webp"},
    [IMAGE_AVIF] = {".avif", "image/avif"},
    [IMAGE_HEIF] = {".heif", "image/heif"},
};

static ImageType known_type(int64_t number)
{
    return (uint64_t)number < IMAGE_TYPE_COUNT ? (ImageType)number : IMAGE_UNKNOWN;
}

Value php_image_type_to_mime_type(int64_t image_type)
{
    const char *name = image_names[known_type(image_type)].mime_type;
    return value_from_chars(name ? name : "application/octet-stream");
}

Value php_image_type_to_extension(int64_t image_type, bool include_dot)
{
    const char *extension = image_names[known_type(image_type)].extension;
    return extension ? value_from_chars(extension + !include_dot) : value_bool(false);
}

static Value image_to_value(const Image *image)
{
    Array *facts = array_empty();
    array_append(&facts, value_int(image->width));
    array_append(&facts, value_int(image->height));
    array_append(&facts, value_int(image->type));
    array_append(&facts,
                 value_string(string_printf("width=\"%u\" height=\"%u\"", image->width, image->height)));
    if (image->bits)
        array_set_field(&facts, "bits", value_int(image->bits));
    if (image->channels)
        array_set_field(&facts, "channels", value_int(image->channels));
    array_set_field(&facts, "mime", php_image_type_to_mime_type(image->type));
    array_set_field(&facts, "width_unit", value_from_chars("px"));
    array_set_field(&facts, "height_unit", value_from_chars("px"));
    return value_array(facts);
}

/* Frees the file's bytes. */
static Value describe(ImageFile *file, const String *name, Value *image_info)
{
    enum { LONGEST_SIGNATURE = 12 };
    Image image = {.segments = image_info ? array_empty() : NULL};
    bool is_measured = image_measure(file, &image);
    if (!is_measured && image_bytes(file, 0, LONGEST_SIGNATURE).length < LONGEST_SIGNATURE)
        builtin_notice("Error reading from %s!", name->data);
    builder_discard(&file->bytes);
    if (image_info)
        place_assign(image_info, value_array(image.segments));
    return is_measured ? image_to_value(&image) : value_bool(false);
}

Value php_getimagesize(String *filename, Value *image_info)
{
    if (image_info)
        place_assign(image_info, value_array(array_empty()));
    Stream *stream = stream_open(filename, "rb", OPEN_REPORTS_ERRORS, NULL);
    if (!stream)
        return value_bool(false);
    Value result = describe(&(ImageFile){stream}, filename, image_info);
    stream_release(stream);
    return result;
}

Value php_getimagesizefromstring(String *string, Value *image_info)
{
    ImageFile file = {0};
    builder_append_string(&file.bytes, string);
    return describe(&file, string, image_info);
}
