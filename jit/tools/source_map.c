#include "jit/tools/source_map.h"

typedef struct MapBuilder {
    Arena *lasting;
    const SourceFrame *outermost;
    Map frames; /* from each InlineFrameData to its SourceFrame */
    VEC(SourceSpan) spans;
} MapBuilder;

static uint32_t line_at(const InlineFrameData *frame, BytecodeOffset pc)
{
    const FuncDecl *decl = frame->func->decl;
    return decl->code ? MAX(decl->lines[pc.index], 1) : line_at(frame->caller, frame->call_pc);
}

static const SourceFrame *frame_of(MapBuilder *builder, const InlineFrameData *data)
{
    if (!data->caller)
        return builder->outermost;
    SourceFrame *frame = map_get_word(&builder->frames, (uintptr_t)data);
    if (!frame) {
        frame = arena_new(builder->lasting, SourceFrame);
        *frame =
            (SourceFrame){data->func, frame_of(builder, data->caller), line_at(data->caller, data->call_pc)};
        map_set_word(&builder->frames, (uintptr_t)data, frame);
    }
    return frame;
}

static void add_span(MapBuilder *builder, SourceSpan span, uint32_t cold_offset)
{
    if (builder->spans.count && vec_last(&builder->spans).offset == span.offset)
        builder->spans.count--;
    const SourceSpan *last = builder->spans.count ? &vec_last(&builder->spans) : NULL;
    if (!last || last->line != span.line || last->frame != span.frame || span.offset == cold_offset)
        vec_push(NULL, &builder->spans, span);
}

SourceMap *source_map_new(Translation *translation, const IrUnit *unit, const OriginMarks *marks)
{
    const CompiledCode *code = &translation->code;
    const Func *func = translation->job.func;
    Arena *lasting = &translation->data;
    MapBuilder builder = {lasting, arena_copy(lasting, &(SourceFrame){func}, sizeof(SourceFrame))};
    uint32_t cold_offset = code->cold.size ? (uint32_t)(code->cold.start - code->entry) : UINT32_MAX;
    SourceSpan start = {0, MAX(func->decl->first_line, 1), builder.outermost};
    SourceSpan cold_start = {cold_offset, start.line, start.frame};
    add_span(&builder, start, cold_offset);
    vec_each(mark, marks) {
        if (mark->offset > cold_offset && vec_last(&builder.spans).offset < cold_offset)
            add_span(&builder, cold_start, cold_offset);
        Origin origin = unit->origins.items[mark->origin - 1];
        SourceSpan span = {mark->offset, line_at(origin.frame, origin.pc), frame_of(&builder, origin.frame)};
        add_span(&builder, span, cold_offset);
    }
    if (code->cold.size && vec_last(&builder.spans).offset < cold_offset)
        add_span(&builder, cold_start, cold_offset);

    SourceMap *map = arena_new(lasting, SourceMap);
    *map = (SourceMap){code->entry, builder.outermost,
                       arena_copy(lasting, builder.spans.items, builder.spans.count * sizeof(SourceSpan)),
                       builder.spans.count};
    vec_free(&builder.spans);
    map_free(&builder.frames);
    return map;
}

const SourceSpan *source_map_find(const SourceMap *map, const uint8_t *address)
{
    const SourceSpan *span = map->spans;
    for (uint32_t count = map->span_count; count > 1; count -= count / 2) {
        if (map->entry + span[count / 2].offset <= address)
            span += count / 2;
    }
    return span;
}

uint32_t source_map_parts(const Translation *translation, CodePart parts[MOST_CODE_PARTS])
{
    const CompiledCode *code = &translation->code;
    const SourceMap *map = translation->source_map;
    CodeRange ranges[] = {code->hot, {code->cold.start, code->cold.size - code->data_size}};
    uint32_t count = 0;
    for (; count < MOST_CODE_PARTS && ranges[count].size; count++) {
        CodeRange range = ranges[count];
        parts[count] = (CodePart){range, source_map_find(map, range.start),
                                  source_map_find(map, range.start + range.size - 1) + 1, count > 0};
    }
    return count;
}
