#include "ext/standard/encoding/converter.h"

#include <errno.h>
#include <stdio.h>

enum { KEPT_CONVERTERS = 4, PAIR_NAME_SIZE = 160, SHIFT_SEQUENCE_ROOM = 32 };

typedef struct KeptConverter {
    iconv_t converter;
    char pair[PAIR_NAME_SIZE];
} KeptConverter;

/* Opening one is slow, so the request keeps the latest few, the newest first. */
typedef struct Converters {
    KeptConverter kept[KEPT_CONVERTERS];
} Converters;

static void close_converters(void *state)
{
    Converters *converters = state;
    for (size_t i = 0; i < KEPT_CONVERTERS && converters->kept[i].converter; i++)
        iconv_close(converters->kept[i].converter);
}

static RequestState converters_state = {.size = sizeof(Converters), .finish = close_converters};

iconv_t converter_for(const char *to, const char *from)
{
    KeptConverter *kept = ((Converters *)request_state(&converters_state))->kept;
    KeptConverter wanted;
    if (snprintf(wanted.pair, sizeof(wanted.pair), "%s\n%s", to, from) >= (int)sizeof(wanted.pair))
        return NULL;
    size_t index = 0;
    while (index < KEPT_CONVERTERS - 1 && strcmp(kept[index].pair, wanted.pair) != 0)
        index++;
    if (strcmp(kept[index].pair, wanted.pair) == 0) {
        wanted.converter = kept[index].converter;
        iconv(wanted.converter, NULL, NULL, NULL, NULL);
    } else {
        wanted.converter = iconv_open(to, from);
        if ((intptr_t)wanted.converter == -1)
            return NULL;
        if (kept[index].converter)
            iconv_close(kept[index].converter);
    }
    memmove(kept + 1, kept, index * sizeof(*kept));
    kept[0] = wanted;
    return wanted.converter;
}

int converter_run(iconv_t converter, Span *input, StringBuilder *output)
{
    int error = E2BIG;
    while (error == E2BIG) {
        size_t room = input->length + SHIFT_SEQUENCE_ROOM;
        char *to = builder_reserve(output, room);
        error = iconv(converter, (char **)&input->data, &input->length, &to, &room) == SIZE_MAX ? errno : 0;
        output->length = (size_t)(to - output->string->data);
    }
    return error;
}

void converter_finish(iconv_t converter, StringBuilder *output)
{
    size_t room = SHIFT_SEQUENCE_ROOM;
    char *to = builder_reserve(output, room);
    iconv(converter, NULL, NULL, &to, &room);
    output->length = (size_t)(to - output->string->data);
}
