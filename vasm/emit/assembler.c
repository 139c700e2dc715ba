#include "vasm/emit/assembler.h"

Assembler *assembler_new(Arena *arena, const Relocator *relocator)
{
    Assembler *as = arena_new(arena, Assembler);
    as->arena = arena;
    as->relocator = relocator;
    as->section = &as->sections[SECTION_HOT];
    assembler_new_label(as);
    return as;
}

SectionId assembler_switch_section(Assembler *as, SectionId section)
{
    SectionId previous = (SectionId)(as->section - as->sections);
    as->section = &as->sections[section];
    return previous;
}

Label assembler_new_label(Assembler *as)
{
    vec_push(as->arena, &as->labels, (LabelPlace){0});
    return (Label){as->labels.count - 1};
}

void assembler_bind(Assembler *as, Label label)
{
    as->labels.items[label.id].is_cold = !assembler_is_in_hot_area(as);
    assembler_mark(as, MARK_LABEL, 0, label.id);
}

Label assembler_label_here(Assembler *as)
{
    Label label = assembler_new_label(as);
    assembler_bind(as, label);
    return label;
}

void assembler_align(Assembler *as, uint8_t alignment)
{
    assembler_mark(as, MARK_ALIGN, alignment, 0);
}

void assembler_site(Assembler *as, PendingSite site)
{
    assembler_mark(as, MARK_SITE, 0, as->sites.count);
    vec_push(as->arena, &as->sites, site);
}

void assembler_data_word(Assembler *as, uint64_t word)
{
    assembler_append(as, &word, sizeof word);
}

void assembler_data_address(Assembler *as, Label label)
{
    assembler_mark(as, MARK_LABEL_ADDRESS, 0, label.id);
    assembler_data_word(as, 0);
}
