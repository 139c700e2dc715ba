/*
 * Sizes the jumps and writes the code out.
 *
 * Every jump within an area starts short. A sweep places the labels, and the jumps that cannot reach
 * theirs grow, which moves other labels; since jumps never shrink, the sweeps come to an end.
 */
#include "vasm/emit/assembly.h"

static void start_jumps(const Assembler *as, Section *section, bool is_cold)
{
    vec_each(mark, &section->marks) {
        if (mark->kind != MARK_JUMP)
            continue;
        bool is_near = as->labels.items[mark->target].is_cold == is_cold;
        mark->size = as->relocator->jump_size(mark, is_near ? 0 : DISTANCE_BETWEEN_AREAS);
    }
}

/* Gives the offset of the section's end. */
static uint32_t place_labels(Assembler *as, Section *section, uint32_t start)
{
    uint32_t shift = start;
    vec_each(mark, &section->marks) {
        if (mark->kind == MARK_LABEL)
            as->labels.items[mark->target].offset = mark->at + shift;
        else if (mark->kind == MARK_ALIGN)
            mark->size = -(mark->at + shift) & (mark->detail - 1);
        shift += mark->size;
    }
    return section->bytes.count + shift;
}

static bool grow_jumps(const Assembler *as, Section *section, uint32_t start, bool is_cold)
{
    bool has_grown = false;
    uint32_t shift = start;
    vec_each(mark, &section->marks) {
        uint32_t here = mark->at + shift;
        shift += mark->size;
        if (mark->kind != MARK_JUMP || as->labels.items[mark->target].is_cold != is_cold)
            continue;
        uint8_t size = as->relocator->jump_size(mark, (int64_t)as->labels.items[mark->target].offset - here);
        has_grown |= size > mark->size;
        mark->size = MAX(mark->size, size);
    }
    return has_grown;
}

/* Settles the sections of one area, and leaves the start of each, then the end, in `starts`. */
static void settle_area(Assembler *as, SectionId first, uint32_t count, uint32_t *starts)
{
    Section *sections = &as->sections[first];
    bool is_cold = first == SECTION_COLD;
    for (uint32_t i = 0; i < count; i++)
        start_jumps(as, &sections[i], is_cold);
    starts[0] = 0;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = 0; i < count; i++)
            starts[i + 1] = place_labels(as, &sections[i], starts[i]);
        for (uint32_t i = 0; i < count; i++)
            has_grown |= grow_jumps(as, &sections[i], starts[i], is_cold);
    }
}

AssemblySize assembler_settle(Assembler *as)
{
    enum { HOT_SECTIONS = SECTION_COLD, COLD_SECTIONS = SECTION_COUNT - SECTION_COLD };
    uint32_t hot[HOT_SECTIONS + 1];
    uint32_t cold[COLD_SECTIONS + 1];
    settle_area(as, SECTION_HOT, HOT_SECTIONS, hot);
    settle_area(as, SECTION_COLD, COLD_SECTIONS, cold);
    return (AssemblySize){hot[HOT_SECTIONS], cold[COLD_SECTIONS],
                          cold[COLD_SECTIONS] - cold[SECTION_DATA - SECTION_COLD]};
}

typedef struct Writer {
    const Assembler *as;
    Assembly *assembly;
    CodeSpace hot;
    CodeSpace cold;
    CodeSpace area; /* one of those */
    uint32_t offset;
} Writer;

static void write_bytes(Writer *writer, const void *bytes, size_t size)
{
    assert(writer->offset + size <= writer->area.size);
    memcpy(writer->area.writable + writer->offset, bytes, size);
    writer->offset += size;
}

static intptr_t target_of(const Writer *writer, const Mark *mark)
{
    if (mark->kind == MARK_ADDRESS_OFFSET || mark->kind == MARK_ALIGN)
        return mark->target;
    return (intptr_t)assembler_address(writer->as, (Label){(uint32_t)mark->target}, writer->hot,
                                       writer->cold);
}

/* Gives how many of the section's own bytes the mark has replaced. */
static uint32_t write_mark(Writer *writer, const Section *section, const Mark *mark)
{
    const uint8_t *here = writer->area.start + writer->offset;
    switch ((MarkKind)mark->kind) {
    case MARK_LABEL: return 0;
    case MARK_SITE:
        assembly_add_site(writer->assembly, &writer->as->sites.items[mark->target],
                          (uint32_t)(here - writer->hot.start));
        return 0;
    case MARK_ORIGIN:
        vec_push(writer->as->arena, writer->assembly->origins,
                 (OriginMark){(uint32_t)(here - writer->hot.start), (Vorigin)mark->target});
        return 0;
    case MARK_LABEL_ADDRESS:
        write_bytes(writer, &(intptr_t){target_of(writer, mark)}, sizeof(intptr_t));
        return sizeof(intptr_t);
    default: break;
    }
    Patch patch = {mark, section->bytes.count ? section->bytes.items + mark->at : NULL,
                   writer->area.writable + writer->offset, (intptr_t)here, target_of(writer, mark)};
    uint32_t replaced = writer->as->relocator->write(&patch);
    writer->offset += mark->size + replaced;
    assert(writer->offset <= writer->area.size);
    return replaced;
}

static void write_section(Writer *writer, const Section *section)
{
    uint32_t copied = 0;
    vec_each(mark, &section->marks) {
        if (mark->at > copied)
            write_bytes(writer, section->bytes.items + copied, mark->at - copied);
        copied = mark->at + write_mark(writer, section, mark);
    }
    if (section->bytes.count > copied)
        write_bytes(writer, section->bytes.items + copied, section->bytes.count - copied);
}

void assembler_write(const Assembler *as, CodeSpace hot, CodeSpace cold, Assembly *assembly)
{
    Writer writer = {as, assembly, hot, cold, hot, 0};
    for (SectionId section = 0; section < SECTION_COUNT; section++) {
        if (section == SECTION_COLD) {
            writer.area = cold;
            writer.offset = 0;
        }
        write_section(&writer, &as->sections[section]);
    }
}
