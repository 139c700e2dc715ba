#include "jit/tools/dwarf.h"

#include "jit/tools/binary.h"
#include "vm/bytecode/print.h"

/* clang-format off */
enum { DWARF_VERSION = 4, LANGUAGE_C99 = 0x0C };
enum { TAG_COMPILE_UNIT = 0x11, TAG_INLINED_SUBROUTINE = 0x1D, TAG_SUBPROGRAM = 0x2E };
enum { AT_NAME = 0x03, AT_STMT_LIST = 0x10, AT_LOW_PC = 0x11, AT_HIGH_PC = 0x12, AT_LANGUAGE = 0x13,
       AT_EXTERNAL = 0x3F, AT_RANGES = 0x55, AT_CALL_FILE = 0x58, AT_CALL_LINE = 0x59 };
enum { FORM_ADDR = 0x01, FORM_DATA4 = 0x06, FORM_STRING = 0x08, FORM_DATA1 = 0x0B, FORM_SEC_OFFSET = 0x17,
       FORM_FLAG_PRESENT = 0x19 };
enum { LINE_EXTENDED, LINE_COPY, LINE_ADVANCE_PC, LINE_ADVANCE_LINE, LINE_SET_FILE, LINE_OPCODE_BASE };
enum { LINE_END_SEQUENCE = 1, LINE_SET_ADDRESS = 2 };
enum { END_OF_CHILDREN, ENTRY_UNIT, ENTRY_FUNCTION, ENTRY_INLINED };

static const uint8_t abbreviations[] = {
    ENTRY_UNIT, TAG_COMPILE_UNIT, true, AT_NAME, FORM_STRING, AT_LOW_PC, FORM_ADDR, AT_HIGH_PC, FORM_DATA4,
        AT_LANGUAGE, FORM_DATA1, AT_STMT_LIST, FORM_SEC_OFFSET, 0, 0,
    ENTRY_FUNCTION, TAG_SUBPROGRAM, true, AT_NAME, FORM_STRING, AT_LOW_PC, FORM_ADDR, AT_HIGH_PC, FORM_DATA4,
        AT_EXTERNAL, FORM_FLAG_PRESENT, 0, 0,
    ENTRY_INLINED, TAG_INLINED_SUBROUTINE, true, AT_NAME, FORM_STRING, AT_RANGES, FORM_SEC_OFFSET,
        AT_CALL_FILE, FORM_DATA4, AT_CALL_LINE, FORM_DATA4, 0, 0,
    0,
};

/* The least instruction length, operations per instruction, is_stmt, line_base, line_range, opcode_base, and
 * each standard opcode's number of operands. */
static const uint8_t line_parameters[] = {1, 1, 1, 0, 1, LINE_OPCODE_BASE, 0, 1, 1, 1};
/* clang-format on */

typedef struct OffsetRange {
    uint64_t start, end; /* from the start of the part */
} OffsetRange;

/* A call that has code in the part. Its ranges cover those of its callees. */
typedef struct Scope {
    const SourceFrame *frame;
    VEC(OffsetRange) ranges;
    VEC(struct Scope *) callees;
} Scope;

typedef struct Describer {
    const SourceMap *map;
    const CodePart *part;
    Arena arena;
    Map scopes; /* by SourceFrame */
    VEC(const char *) files;
    DwarfSections out;
} Describer;

/* LEB128. A number that is not negative is also right where DWARF wants an unsigned one. */
static void put_leb(Text *out, int64_t number)
{
    for (; number < -0x40 || number >= 0x40; number >>= 7)
        put_u8(out, (uint8_t)(number | 0x80));
    put_u8(out, number & 0x7F);
}

static uint32_t file_number(Describer *d, const SourceFrame *frame)
{
    const char *path = source_frame_path(frame);
    for (uint32_t i = 0; i < d->files.count; i++) {
        if (d->files.items[i] == path)
            return i + 1;
    }
    vec_push(&d->arena, &d->files, path);
    return d->files.count;
}

static OffsetRange range_of(const Describer *d, const SourceSpan *span)
{
    uint32_t base = d->part->spans->offset;
    return (OffsetRange){span->offset - base,
                         span + 1 < d->part->end_of_spans ? span[1].offset - base : d->part->code.size};
}

static Scope *scope_of(Describer *d, const SourceFrame *frame)
{
    Scope *scope = map_get_word(&d->scopes, (uintptr_t)frame);
    if (scope)
        return scope;
    scope = arena_new(&d->arena, Scope);
    scope->frame = frame;
    map_set_word(&d->scopes, (uintptr_t)frame, scope);
    file_number(d, frame);
    Scope *caller = frame->caller ? scope_of(d, frame->caller) : NULL;
    if (caller)
        vec_push(&d->arena, &caller->callees, scope);
    return scope;
}

static void find_scopes(Describer *d)
{
    for (const SourceSpan *span = d->part->spans; span < d->part->end_of_spans; span++) {
        OffsetRange range = range_of(d, span);
        for (const SourceFrame *frame = span->frame; frame; frame = frame->caller) {
            Scope *scope = scope_of(d, frame);
            if (scope->ranges.count && vec_last(&scope->ranges).end == range.start)
                vec_last(&scope->ranges).end = range.end;
            else
                vec_push(&d->arena, &scope->ranges, range);
        }
    }
}

static void put_name(Text *out, const Func *func)
{
    func_show(func, out);
    put_u8(out, 0);
}

static void put_callees(Describer *d, const Scope *caller)
{
    Text *info = &d->out.info;
    vec_each(each, &caller->callees) {
        const Scope *scope = *each;
        put_u8(info, ENTRY_INLINED);
        put_name(info, scope->frame->func);
        put_u32(info, (uint32_t)d->out.ranges.length);
        put_u32(info, file_number(d, caller->frame));
        put_u32(info, scope->frame->call_line);
        put_bytes(&d->out.ranges, scope->ranges.items, scope->ranges.count * sizeof(OffsetRange));
        put_bytes(&d->out.ranges, &(OffsetRange){0}, sizeof(OffsetRange));
        put_callees(d, scope);
    }
    put_u8(info, END_OF_CHILDREN);
}

static void put_extent(Text *out, CodeRange code)
{
    put_u64(out, (uintptr_t)code.start);
    put_u32(out, code.size);
}

static void write_info(Describer *d)
{
    Text *info = &d->out.info;
    const SourceFrame *outermost = d->map->outermost;
    put_u32(info, 0);
    put_u16(info, DWARF_VERSION);
    put_u32(info, 0); /* where the abbreviations are */
    put_u8(info, sizeof(void *));
    put_u8(info, ENTRY_UNIT);
    put_terminated(info, source_frame_path(outermost));
    put_extent(info, d->part->code);
    put_u8(info, LANGUAGE_C99); /* DWARF has no number for PHP; with C, a debugger leaves names alone */
    put_u32(info, 0);           /* where the lines are */
    put_u8(info, ENTRY_FUNCTION);
    put_name(info, outermost->func);
    put_extent(info, d->part->code);
    put_callees(d, scope_of(d, outermost));
    put_u8(info, END_OF_CHILDREN);
    patch_u32(info, 0, info->length - sizeof(uint32_t));
}

static void write_line_header(Describer *d)
{
    Text *out = &d->out.lines;
    put_u32(out, 0);
    put_u16(out, DWARF_VERSION);
    size_t length_at = out->length;
    put_u32(out, 0);
    put_bytes(out, line_parameters, sizeof line_parameters);
    put_u8(out, 0); /* no directories */
    vec_each(path, &d->files) {
        put_terminated(out, *path);
        put_bytes(out, (uint8_t[3]){0}, 3); /* nor its directory, time or size */
    }
    put_u8(out, 0);
    patch_u32(out, length_at, out->length - length_at - sizeof(uint32_t));
}

static void put_line_operation(Text *out, uint8_t opcode, int64_t operand)
{
    put_u8(out, opcode);
    put_leb(out, operand);
}

static void write_lines(Describer *d)
{
    Text *out = &d->out.lines;
    write_line_header(d);
    put_line_operation(out, LINE_EXTENDED, 1 + sizeof(uint64_t));
    put_u8(out, LINE_SET_ADDRESS);
    put_u64(out, (uintptr_t)d->part->code.start);
    int64_t line = 1;
    for (const SourceSpan *span = d->part->spans; span < d->part->end_of_spans; span++) {
        OffsetRange range = range_of(d, span);
        put_line_operation(out, LINE_SET_FILE, file_number(d, span->frame));
        put_line_operation(out, LINE_ADVANCE_LINE, span->line - line);
        put_u8(out, LINE_COPY);
        put_line_operation(out, LINE_ADVANCE_PC, (int64_t)(range.end - range.start));
        line = span->line;
    }
    put_line_operation(out, LINE_EXTENDED, 1);
    put_u8(out, LINE_END_SEQUENCE);
    patch_u32(out, 0, out->length - sizeof(uint32_t));
}

DwarfSections dwarf_describe(const SourceMap *map, const CodePart *part)
{
    Describer d = {map, part};
    put_bytes(&d.out.abbreviations, abbreviations, sizeof abbreviations);
    find_scopes(&d);
    write_info(&d);
    write_lines(&d);
    map_free(&d.scopes);
    arena_free(&d.arena);
    return d.out;
}
