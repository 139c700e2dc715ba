/* The type and size of an image, from the start of its file. */
#pragma once

#include "ext/standard/stream/stream.h"

/* The values of PHP's IMAGETYPE_ constants. */
typedef enum ImageType {
    IMAGE_UNKNOWN,
    IMAGE_GIF,
    IMAGE_JPEG,
    IMAGE_PNG,
    IMAGE_SWF,
    IMAGE_PSD,
    IMAGE_BMP,
    IMAGE_TIFF_II,
    IMAGE_TIFF_MM,
    IMAGE_JPC,
    IMAGE_JP2,
    IMAGE_JPX,
    IMAGE_JB2,
    IMAGE_SWC,
    IMAGE_IFF,
    IMAGE_WBMP,
    IMAGE_XBM,
    IMAGE_ICO,
    IMAGE_WEBP,
    IMAGE_AVIF,
    IMAGE_HEIF,
    IMAGE_TYPE_COUNT,
} ImageType;

/* A file, read only as far as it is looked at. */
typedef struct ImageFile {
    Stream *stream; /* NULL once `bytes` is all of it */
    StringBuilder bytes;
} ImageFile;

typedef struct Image {
    ImageType type;
    uint32_t width, height;
    uint32_t bits, channels; /* zero if the format does not say */
    Array *segments;         /* a JPEG's APPn segments, by name */
} Image;

/* Shorter at the end of the file; valid until the next read. */
Span image_bytes(ImageFile *file, size_t offset, size_t count);
/* False if the file is of no known type, or is damaged. */
bool image_measure(ImageFile *file, Image *image);
