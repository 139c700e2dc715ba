/*
 * Sizes the jumps and writes the code out.
 *
 * Every jump within an area starts short. A sweep places the labels, and the jumps that cannot reach
 * theirs grow, which moves other labels; since jumps never shrink, the sweeps come to an end.
 */
#include "x64/assembler.h"

enum { SHORT_JUMP = 2, LONG_JUMP = 5, LONG_BRANCH = 6, LONGEST_NOP = 9 };

static const uint8_t nops[LONGEST_NOP][LONGEST_NOP] = {
    {0x90},
    {0x66, 0x90},
    {0x0F, 0x1F, 0x00},
    {0x0F, 0x1F, 0x40, 0x00},
    {0x0F, 0x1F, 0x44, 0x00, 0x00},
    {0x66, 0x0F, 0x1F, 0x44, 0x00, 0x00},
    {0x0F, 0x1F, 0x80, 0x00, 0x00, 0x00, 0x00},
    {0x0F, 0x1F, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00},
    {0x66, 0x0F, 0x1F, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00},
};

static uint8_t long_size(const Mark *jump)
{
    return jump->detail == X64_ALWAYS ? LONG_JUMP : LONG_BRANCH;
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

static bool grow_jumps(const Assembler *as, Section *section, uint32_t start)
{
    bool has_grown = false;
    uint32_t shift = start;
    vec_each(mark, &section->marks) {
        shift += mark->size;
        if (mark->kind != MARK_JUMP || mark->size != SHORT_JUMP)
            continue;
        int64_t distance = (int64_t)as->labels.items[mark->target].offset - (mark->at + shift);
        if (distance != (int8_t)distance) {
            mark->size = long_size(mark);
            has_grown = true;
        }
    }
    return has_grown;
}

/* Settles the sections of one area, and leaves the start of each, then the end, in `starts`. */
static void settle_area(Assembler *as, Section *sections, uint32_t count, uint32_t *starts)
{
    bool is_cold = sections != as->sections;
    for (uint32_t i = 0; i < count; i++) {
        vec_each(mark, &sections[i].marks) {
            if (mark->kind == MARK_JUMP)
                mark->size = as->labels.items[mark->target].is_cold == is_cold ? SHORT_JUMP : long_size(mark);
        }
    }
    starts[0] = 0;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = 0; i < count; i++)
            starts[i + 1] = place_labels(as, &sections[i], starts[i]);
        for (uint32_t i = 0; i < count; i++)
            has_grown |= grow_jumps(as, &sections[i], starts[i]);
    }
}

AssemblySize x64_settle(Assembler *as)
{
    enum { COLD_SECTIONS = SECTION_COUNT - SECTION_COLD };
    uint32_t hot[2];
    uint32_t cold[COLD_SECTIONS + 1];
    settle_area(as, &as->sections[SECTION_HOT], 1, hot);
    settle_area(as, &as->sections[SECTION_COLD], COLD_SECTIONS, cold);
    return (AssemblySize){hot[1], cold[COLD_SECTIONS],
                          cold[COLD_SECTIONS] - cold[SECTION_DATA - SECTION_COLD]};
}

typedef struct Writer {
    const Assembler *as;
    Assembly *assembly;
    CodeSpace areas[2]; /* by LabelPlace.is_cold */
    CodeSpace area;
    uint32_t offset;
} Writer;

static void write_bytes(Writer *writer, const void *bytes, size_t size)
{
    assert(writer->offset + size <= writer->area.size);
    if (size)
        memcpy(writer->area.writable + writer->offset, bytes, size);
    writer->offset += size;
}

static intptr_t label_address(const Writer *writer, int64_t label)
{
    LabelPlace place = writer->as->labels.items[label];
    return (intptr_t)writer->areas[place.is_cold].start + place.offset;
}

/* From the place `ahead` bytes on. */
static int32_t distance_to(const Writer *writer, intptr_t address, uint32_t ahead)
{
    int64_t distance = address - ((intptr_t)writer->area.start + writer->offset + ahead);
    assert(fits_int32(distance));
    return (int32_t)distance;
}

static void write_jump(Writer *writer, const Mark *jump)
{
    int32_t distance = distance_to(writer, label_address(writer, jump->target), jump->size);
    if (jump->size == SHORT_JUMP) {
        write_bytes(writer,
                    (uint8_t[]){jump->detail == X64_ALWAYS ? 0xEB : 0x70 + jump->detail, (uint8_t)distance},
                    2);
        return;
    }
    if (jump->detail == X64_ALWAYS)
        write_bytes(writer, (uint8_t[]){0xE9}, 1);
    else
        write_bytes(writer, (uint8_t[]){0x0F, 0x80 + jump->detail}, 2);
    write_bytes(writer, &distance, sizeof distance);
}

static void write_padding(Writer *writer, size_t size)
{
    while (size) {
        size_t length = MIN(size, LONGEST_NOP);
        write_bytes(writer, nops[length - 1], length);
        size -= length;
    }
}

/* Gives how many of the section's own bytes the mark has replaced. */
static uint32_t write_mark(Writer *writer, const Mark *mark)
{
    switch ((MarkKind)mark->kind) {
    case MARK_LABEL: break;
    case MARK_JUMP: write_jump(writer, mark); break;
    case MARK_ALIGN: write_padding(writer, mark->size); break;
    case MARK_SITE:
        assembly_add_site(writer->assembly, &writer->as->sites.items[mark->target],
                          (uint32_t)(writer->area.start + writer->offset - writer->areas[0].start));
        break;
    case MARK_LABEL_OFFSET:
    case MARK_ADDRESS_OFFSET: {
        intptr_t address =
            mark->kind == MARK_LABEL_OFFSET ? label_address(writer, mark->target) : mark->target;
        int32_t distance = distance_to(writer, address, mark->detail);
        write_bytes(writer, &distance, sizeof distance);
        return sizeof distance;
    }
    case MARK_LABEL_ADDRESS: {
        intptr_t address = label_address(writer, mark->target);
        write_bytes(writer, &address, sizeof address);
        return sizeof address;
    }
    }
    return 0;
}

static void write_section(Writer *writer, const Section *section)
{
    uint32_t copied = 0;
    vec_each(mark, &section->marks) {
        if (mark->at > copied)
            write_bytes(writer, section->bytes.items + copied, mark->at - copied);
        copied = mark->at + write_mark(writer, mark);
    }
    if (section->bytes.count > copied)
        write_bytes(writer, section->bytes.items + copied, section->bytes.count - copied);
}

void x64_write(const Assembler *as, CodeSpace hot, CodeSpace cold, Assembly *assembly)
{
    Writer writer = {as, assembly, {hot, cold}, hot, 0};
    write_section(&writer, &as->sections[SECTION_HOT]);
    writer.area = cold;
    writer.offset = 0;
    for (SectionId section = SECTION_COLD; section < SECTION_COUNT; section++)
        write_section(&writer, &as->sections[section]);
}
