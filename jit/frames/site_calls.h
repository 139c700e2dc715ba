/* Decoding a site's calls for backtraces, once. See vm/interp/compiled_calls.h. */
#pragma once

#include "jit/frames/site.h"
#include "vm/interp/compiled_calls.h"

/* Thread-safe. */
const SiteCalls *site_calls_decode(const Translation *translation, const Site *site) COLD;
void site_calls_free(Translation *translation);

extern const uint64_t site_tags[VALUE_TYPE_COUNT];

/* Does not use the frame's `entries`. */
ALWAYS_INLINE void stopped_describe(const StoppedFrame *stopped, CompiledFrame *frame)
{
    const StackMaps *maps = stopped->translation->code.maps;
    _Atomic(SiteCalls *) *table = stopped->translation->site_calls;
    const SiteCalls *calls = table ? table[stopped->site - maps->sites] : NULL;
    frame->site = LIKELY(calls) ? calls : site_calls_decode(stopped->translation, stopped->site);
    frame->bases[BASE_NATIVE_FRAME] = (const char *)stopped->native;
    frame->bases[BASE_REGISTERS] = (const char *)stopped->registers;
    frame->bases[BASE_CONSTANTS] = (const char *)maps->constants;
    frame->bases[BASE_REAL_FRAME] = (const char *)stopped_real_frame(stopped);
    frame->bases[BASE_TAGS] = (const char *)site_tags;
}
