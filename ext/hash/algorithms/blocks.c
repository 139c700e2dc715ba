#include "ext/hash/algorithms/families.h"

void blocks_update(const HashAlgorithm *algorithm, BlockBuffer *buffer, Span data, BlockFunction *compress)
{
    size_t block_size = algorithm->block_size;
    size_t filled = buffer->length % block_size;
    buffer->length += data.length;
    while (data.length) {
        size_t taken = MIN(block_size - filled, data.length);
        if (taken < block_size)
            memcpy(buffer->pending + filled, data.data, taken);
        if (filled + taken == block_size)
            compress(algorithm, buffer, filled ? buffer->pending : (const uint8_t *)data.data);
        filled = 0;
        data = (Span){data.data + taken, data.length - taken};
    }
}

void blocks_pad(const HashAlgorithm *algorithm, BlockBuffer *buffer, uint8_t marker, Span trailer,
                BlockFunction *compress)
{
    char padding[sizeof buffer->pending] = {(char)marker};
    size_t length = algorithm->block_size - (buffer->length + trailer.length) % algorithm->block_size;
    blocks_update(algorithm, buffer, (Span){padding, length}, compress);
    blocks_update(algorithm, buffer, trailer, compress);
}
