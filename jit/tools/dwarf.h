/* DWARF 4 for a part of a translation: its lines, and the calls that are inlined in it. */
#pragma once

#include "jit/tools/source_map.h"

typedef struct DwarfSections {
    Text abbreviations, info, lines, ranges;
} DwarfSections;

DwarfSections dwarf_describe(const SourceMap *map, const CodePart *part);
