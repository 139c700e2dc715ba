/* Decoding a site's calls for backtraces, once. See vm/interp/compiled_calls.h. */
#pragma once

#include "jit/frames/site.h"
#include "vm/interp/compiled_calls.h"

/* Thread-safe. */
const SiteCalls *site_calls_decode(const Translation *translation, const Site *site) COLD;
void site_calls_free(Translation *translation);

extern const uint64_t site_tags[VALUE_TYPE_COUNT];

ALWAYS_INLINE void describe_frame_at(const SiteCalls *calls, const NativeFrame *native,
                                     const RegisterFile *registers, const Frame *real, CompiledFrame *frame)
{
    frame->site = calls;
    frame->bases[BASE_NATIVE_FRAME] = (const char *)native;
    frame->bases[BASE_REGISTERS] = (const char *)registers;
    frame->bases[BASE_CONSTANTS] = calls->constants;
    frame->bases[BASE_REAL_FRAME] = (const char *)real;
    frame->bases[BASE_TAGS] = (const char *)site_tags;
}

/* Does not use the frame's `entries`. */
ALWAYS_INLINE void stopped_describe(const StoppedFrame *stopped, CompiledFrame *frame)
{
    const StackMaps *maps = stopped->translation->code.maps;
    _Atomic(SiteCalls *) *table = stopped->translation->site_calls;
    const SiteCalls *calls = table ? table[stopped->site - maps->sites] : NULL;
    describe_frame_at(LIKELY(calls) ? calls : site_calls_decode(stopped->translation, stopped->site),
                      stopped->native, stopped->registers, stopped_real_frame(stopped), frame);
}
