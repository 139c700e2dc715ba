#include "jit/frames/site_calls.h"

#include "vm/interp/walk.h"

#include <stdlib.h>

typedef _Atomic(SiteCalls *) TableEntry;

const uint64_t site_tags[VALUE_TYPE_COUNT] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
static_assert(VALUE_TYPE_COUNT == 13 && TYPE_UNDEF == 0, "each tag, and a zero, is there");

typedef struct WordSource {
    WordBase base;
    int32_t offset;
} WordSource;

static WordSource word_in(WordBase base, int32_t index)
{
    return (WordSource){base, index * (int32_t)sizeof(uint64_t)};
}

static SlotSource source_of_words(WordSource payload, WordSource tag)
{
    return (SlotSource){payload.offset, tag.offset, payload.base, tag.base};
}

static SlotSource source_of_value(WordBase base, int32_t start, uint32_t index)
{
    int32_t offset = start + (int32_t)(index * sizeof(Value));
    return (SlotSource){offset, offset + (int32_t)offsetof(Value, type), base, base};
}

/* False for a word that is computed rather than stored. */
static bool find_word(const StoppedFrame *stopped, uint32_t index, WordSource *word)
{
    Location location = stack_maps_location(stopped->translation->code.maps, stopped->site, index);
    switch ((LocationKind)location.kind) {
    case LOCATION_REGISTER: *word = word_in(BASE_REGISTERS, location.index); break;
    case LOCATION_SLOT: *word = (WordSource){BASE_NATIVE_FRAME, location.index}; break;
    case LOCATION_CONSTANT: *word = word_in(BASE_CONSTANTS, location.index); break;
    case LOCATION_NONE: *word = word_in(BASE_TAGS, 0); break;
    case LOCATION_ADDRESS: return false;
    }
    return true;
}

/* As cursor_value. */
static bool find_entry(const StoppedFrame *stopped, SiteCursor cursor, SlotSource *source)
{
    RecoveryEntry entry = *cursor.entry;
    if (entry.hold == HOLD_HOME) {
        *source = source_of_value(BASE_NATIVE_FRAME, stopped->translation->code.maps->frame_area_offset,
                                  entry.slot);
        return true;
    }
    WordSource payload = word_in(BASE_TAGS, 0);
    WordSource tag = word_in(BASE_TAGS, entry.tag);
    if ((entry.has_payload && !find_word(stopped, cursor.location, &payload)) ||
        (entry.tag == RECOVERY_DYNAMIC_TAG && !find_word(stopped, cursor.location + entry.has_payload, &tag)))
        return false;
    *source = source_of_words(payload, tag);
    return true;
}

/* Returns how many of the slots it found. */
static uint32_t fill_row(const StoppedFrame *stopped, const InlineFrameData *frame, SlotSource *sources,
                         uint32_t count)
{
    SiteCursor cursor = cursor_start(stopped);
    for (uint32_t slot = 0; slot < count; slot++) {
        while (cursor_is_before(stopped, cursor, frame->base.index + slot))
            cursor_advance(&cursor);
        if (cursor_is_before(stopped, cursor, frame->base.index + slot + 1)) {
            if (!find_entry(stopped, cursor, &sources[slot]))
                return slot;
        } else if (!frame->caller && stopped->translation->runs_on_frame) {
            sources[slot] = source_of_value(BASE_REAL_FRAME, offsetof(Frame, slots), slot);
        } else {
            sources[slot] = source_of_words(word_in(BASE_TAGS, 0), word_in(BASE_TAGS, TYPE_UNDEF));
        }
    }
    return count;
}

static uint32_t row_length(const InlineFrameData *frame)
{
    return SLOT_FIRST_LOCAL + frame->func->decl->param_count;
}

static void decode_call(const StoppedFrame *stopped, const InlineFrameData *frame, BytecodeOffset position,
                        SlotSource *sources, CompiledCall *call)
{
    const FuncDecl *decl = frame->func->decl;
    FrameView view = {frame->func, decl->code ? decl->code + position.index : NULL};
    uint32_t found = fill_row(stopped, frame, sources, row_length(frame));
    *call = (CompiledCall){frame->func, location_of_view(&view), sources, found,
                           found == row_length(frame) && call_is_ordinary(view.func, view.pc)};
}

/* One block of malloc memory. */
static SiteCalls *decode_calls(const Translation *translation, const Site *site)
{
    Recovery *recovery = site_recovery(site);
    RecoveryEntry entries[recovery->entry_count + 1];
    StoppedFrame stopped = {translation, site, recovery, .entries = entries};
    stopped_fill_entries(&stopped);
    SiteCalls totals = {translation->code.entry + site->offset, translation->code.maps->constants,
                        .has_ordinary_callers = true};
    for (const InlineFrameData *frame = recovery->frame; frame; frame = frame->caller) {
        totals.count++;
        totals.slot_count += row_length(frame);
    }
    SiteCalls *decoded = checked_malloc(sizeof(SiteCalls) + totals.count * sizeof(CompiledCall) +
                                        totals.slot_count * sizeof(SlotSource));
    *decoded = totals;
    SlotSource *sources = (SlotSource *)(decoded->calls + totals.count);
    CompiledCall *call = decoded->calls;
    BytecodeOffset position = recovery->pc;
    for (const InlineFrameData *frame = recovery->frame; frame; frame = frame->caller, call++) {
        decode_call(&stopped, frame, position, sources, call);
        const FuncDecl *decl = frame->func->decl;
        decoded->ends_in_file = !frame->caller &&
                                (decl->flags & (FUNC_TOP_LEVEL | FUNC_THUNK)) == FUNC_TOP_LEVEL &&
                                decl->code[position.index].opcode != OP_INCLUDE;
        decoded->has_ordinary_callers &= call->is_ordinary || call == decoded->calls || decoded->ends_in_file;
        sources += row_length(frame);
        position = frame->call_pc;
    }
    return decoded;
}

static TableEntry *table_of(Translation *translation)
{
    TableEntry *table = translation->site_calls;
    if (table)
        return table;
    TableEntry *fresh = checked_calloc(translation->code.maps->site_count, sizeof(TableEntry));
    if (atomic_compare_exchange_strong(&translation->site_calls, &table, fresh))
        return fresh;
    free(fresh);
    return table;
}

/* Of two threads that decode at once, the second drops its work. */
const SiteCalls *site_calls_decode(const Translation *translation, const Site *site)
{
    TableEntry *entry = &table_of((Translation *)translation)[site - translation->code.maps->sites];
    SiteCalls *calls = decode_calls(translation, site);
    SiteCalls *earlier = NULL;
    if (atomic_compare_exchange_strong(entry, &earlier, calls))
        return calls;
    free(calls);
    return earlier;
}

void site_calls_free(Translation *translation)
{
    TableEntry *table = translation->site_calls;
    for (uint32_t i = 0; table && i < translation->code.maps->site_count; i++)
        free(table[i]);
    free(table);
}
