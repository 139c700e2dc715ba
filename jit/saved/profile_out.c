#include "jit/saved/profile_out.h"

#include "jit/freeing/retire.h"
#include "jit/stats.h"
#include "jit/tiers/tiering.h"
#include "jit/tools/samples.h"
#include "profiling/dump/writer.h"

static void put_covered(Text *out, BitSet included)
{
    text_printf(out, ",\"covers\":[");
    const char *separator = "";
    for (int32_t first = bitset_next(included, 0); first != BITSET_END; separator = ",") {
        int32_t last = first;
        while (bitset_next(included, last + 1) == last + 1)
            last++;
        text_printf(out, "%s[%d,%d]", separator, first, last);
        first = bitset_next(included, last + 1);
    }
    text_append_char(out, ']');
}

static void dump_region(DumpWriter *writer, const Translation *translation)
{
    const RegionSummary *region = &translation->region;
    Text *out = &writer->record;
    text_printf(out, "{\"record\":\"region\",\"function\":%u,\"pc\":%u,\"generation\":%u",
                dump_function_id(writer, translation->job.func), region->start.index,
                translation->job.generation);
    text_printf(out, ",\"hot_bytes\":%u,\"cold_bytes\":%u,\"compile_us\":%u", translation->code.hot.size,
                translation->code.cold.size, translation->compile_microseconds);
    put_covered(out, region->included);
    text_printf(out, ",\"calls\":[");
    for (uint32_t i = 0; i < region->call_count; i++) {
        const CallSummary *call = &region->calls[i];
        text_printf(out, "%s{\"depth\":%u,\"pc\":%u,\"target\":%u,\"verdict\":\"%s\"}", i ? "," : "",
                    call->depth, call->pc.index, dump_function_id(writer, low_address(call->target)),
                    verdict_texts[call->verdict]);
    }
    text_printf(out, "]}");
    dump_end_record(writer);
}

static void dump_header(DumpWriter *writer)
{
    Text statistics = {0};
    stats_to_json(&statistics);
    for (char *at = statistics.data; (at = strchr(at, '\n'));)
        *at = ' ';
    dump_begin(writer, text_span(&statistics));
    text_free(&statistics);
}

Text profile_out_bytes(void)
{
    RunningRequest reader;
    retire_request_begins(&reader);
    DumpWriter writer = {0};
    dump_header(&writer);
    for (const Func *func = tiering_first_func(); func; func = tiering_next_func(func)) {
        if (!func->profile)
            continue;
        dump_profile(&writer, func);
        for (uint32_t entry = 0; entry < func->decl->entry_count; entry++) {
            const Translation *region = tiering_region(func, entry);
            if (region)
                dump_region(&writer, region);
        }
    }
    retire_request_ends(&reader);
    samples_dump(&writer);
    return dump_finish(&writer);
}

bool profile_out_write(const char *path)
{
    Text bytes = profile_out_bytes();
    bool is_written = dump_save(path, text_span(&bytes));
    text_free(&bytes);
    return is_written;
}
