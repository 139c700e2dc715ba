#include "profiling/dump/writer.h"

#include "ext/standard/encoding/utf8.h"
#include "profiling/exit_log.h"
#include "vm/array/shape.h"
#include "vm/bytecode/print.h"
#include "vm/bytecode/successors.h"
#include "vm/object/class.h"

#include <inttypes.h>

uint64_t dump_code_hash(const FuncDecl *decl)
{
    uint64_t hash = decl->slot_count;
    for (const Insn *insn = decl->code; insn < decl->code + decl->code_length; insn++) {
        uint32_t words[] = {insn->mode, insn->a, insn->b, insn->c, insn->d, (uint32_t)insn->x};
        hash = hash_combine(hash, hash_bytes(span_of(opcode_info[insn->opcode].name)));
        hash = hash_combine(hash, hash_bytes((Span){(const char *)words, sizeof(words)}));
    }
    return hash;
}

/* Bytes that are not UTF-8 become U+FFFD. */
static void put_string(Text *out, Span bytes)
{
    text_append_char(out, '"');
    for (const char *at = bytes.data, *end = at + bytes.length; at < end;) {
        const char *start = at;
        uint32_t code = utf8_decode_next(&at, end);
        if (code < ' ' || code > 0x10FFFF)
            text_printf(out, "\\u%04x", code < ' ' ? code : 0xFFFD);
        else if (code == '"' || code == '\\')
            text_printf(out, "\\%c", code);
        else
            text_append(out, (Span){start, (size_t)(at - start)});
    }
    text_append_char(out, '"');
}

static void put_member(Text *out, const char *name, Span value)
{
    text_printf(out, ",\"%s\":", name);
    put_string(out, value);
}

static void put_unless_zero(Text *out, const char *name, uint64_t number)
{
    if (number)
        text_printf(out, ",\"%s\":%" PRIu64, name, number);
}

/* Before an element of a list. */
static void separate(Text *out)
{
    if (out->data[out->length - 1] != '[')
        text_append_char(out, ',');
}

/* Definitions */

/* Gives the thing's number. If it is new, true: the start of its record has been written. */
static bool define(DumpWriter *writer, Map *known, const char *kind, const void *thing, DumpId *id)
{
    *id = (DumpId)(uintptr_t)map_get_word(known, (uintptr_t)thing);
    if (*id)
        return false;
    *id = known->count + 1;
    map_set_word(known, (uintptr_t)thing, (void *)(uintptr_t)*id); // NOLINT(performance-no-int-to-ptr)
    text_printf(&writer->text, "{\"record\":\"%s\",\"id\":%u", kind, *id);
    return true;
}

static DumpId file_id(DumpWriter *writer, const Unit *unit)
{
    DumpId id;
    if (define(writer, &writer->files, "file", unit, &id)) {
        put_member(&writer->text, "path", string_span(unit->path));
        text_printf(&writer->text, ",\"hash\":\"%016" PRIx64 "\"}\n", unit->content_hash);
    }
    return id;
}

static DumpId class_id(DumpWriter *writer, LowPointer pointer)
{
    const Class *cls = low_address(pointer);
    DumpId id = 0;
    if (pointer != PROFILE_MANY && define(writer, &writer->classes, "class", cls, &id)) {
        put_member(&writer->text, "name", string_span(cls->name));
        text_printf(&writer->text, "}\n");
    }
    return id;
}

static DumpId shape_id(DumpWriter *writer, LowPointer pointer)
{
    const Shape *shape = low_address(pointer);
    DumpId id = 0;
    if (pointer != PROFILE_MANY && define(writer, &writer->shapes, "shape", shape, &id)) {
        text_printf(&writer->text, ",\"keys\":[");
        for (uint32_t i = 0; i < shape->count; i++) {
            separate(&writer->text);
            put_string(&writer->text, string_span(shape->keys[i]));
        }
        text_printf(&writer->text, "]}\n");
    }
    return id;
}

DumpId dump_function_id(DumpWriter *writer, const Func *func)
{
    const FuncDecl *decl = func->decl;
    DumpId file = decl->code ? file_id(writer, decl->unit) : 0, id;
    DumpId scope = func->scope ? class_id(writer, low_pointer(func->scope)) : 0;
    if (!define(writer, &writer->functions, "function", func, &id))
        return id;
    Text name = {0}, *out = &writer->text;
    func_show(func, &name);
    put_member(out, "name", text_span(&name));
    text_free(&name);
    put_unless_zero(out, "scope", scope);
    if (file)
        text_printf(out, ",\"file\":%u,\"line\":%u,\"end_line\":%u,\"code\":\"%016" PRIx64 "\"", file,
                    decl->first_line, decl->last_line, dump_code_hash(decl));
    text_printf(out, "}\n");
    return id;
}

/* Source */

static void put_source_line(uint32_t line, Span text, void *out)
{
    separate(out);
    put_string(out, text);
}

static void put_source(DumpWriter *writer, DumpSource source)
{
    text_printf(&writer->record, ",\"source\":[");
    source_visit_lines(&writer->source, &source, put_source_line, &writer->record);
    text_append_char(&writer->record, ']');
}

/* Sites */

static void put_value(DumpWriter *writer, const ValueProfile *value)
{
    Text *out = &writer->record;
    if (!value->bits) {
        text_printf(out, "null");
        return;
    }
    text_printf(out, "{\"type\":\"");
    type_show(type_of(value->bits), out);
    text_append_char(out, '"');
    if (value->ways != (SEEN_PLAIN | SEEN_DIRECT))
        text_printf(out, ",\"ways\":%u", value->ways);
    if (value->cls)
        text_printf(out, ",\"class\":%u", class_id(writer, value->cls));
    if (value->shape)
        text_printf(out, ",\"shape\":%u", shape_id(writer, value->shape));
    text_append_char(out, '}');
}

static void put_values(DumpWriter *writer, const char *name, const ValueProfile *values, uint32_t count)
{
    while (count && !values[count - 1].bits)
        count--;
    if (!count)
        return;
    text_printf(&writer->record, ",\"%s\":[", name);
    for (uint32_t i = 0; i < count; i++) {
        separate(&writer->record);
        put_value(writer, &values[i]);
    }
    text_append_char(&writer->record, ']');
}

static void put_targets(DumpWriter *writer, Opcode opcode, const TargetProfile *profile)
{
    Text *out = &writer->record;
    bool are_callees = profile_targets_are_callees(opcode);
    text_printf(out, ",\"%s\":[", are_callees ? "callees" : "classes");
    for (unsigned i = 0; i < PROFILE_MAX_TARGETS && profile->targets[i]; i++) {
        LowPointer target = profile->targets[i];
        DumpId id = are_callees ? dump_function_id(writer, low_address(target)) : class_id(writer, target);
        separate(out);
        text_printf(out, "[%u,%u]", id, profile->counts[i]);
    }
    text_append_char(out, ']');
    put_unless_zero(out, "others", profile->other_count);
    if (profile->base_class)
        text_printf(out, ",\"base\":%u", class_id(writer, profile->base_class));
}

static void put_successor(uint32_t target, bool jumps, void *out)
{
    separate(out);
    text_printf(out, "%u", target);
}

static void put_site(DumpWriter *writer, const FuncDecl *decl, uint32_t pc, const SiteProfile *site)
{
    Text *out = &writer->record;
    const OpcodeInfo *info = &opcode_info[decl->code[pc].opcode];
    text_printf(out, "{\"pc\":%u,\"line\":%u,\"op\":\"%s\",\"count\":%u", pc, decl->lines[pc], info->name,
                site->count);
    if (info->x_role == ROLE_TARGET || info->flags & (OP_TERMINAL | OP_CONTROL)) {
        text_printf(out, ",\"next\":[");
        insn_visit_successors(decl, pc, put_successor, out);
        text_append_char(out, ']');
    }
    put_unless_zero(out, "taken", site->taken);
    put_unless_zero(out, "thrown", site->thrown);
    put_unless_zero(out, "flags", site->flags);
    ValueProfile operands[OPERANDS_PER_INSN];
    for (SitePart part = 0; part < PART_SUBJECT; part++)
        operands[part] = *site_value(site, part);
    put_values(writer, "operands", operands, OPERANDS_PER_INSN);
    put_values(writer, "slots", site_slots(site), site_slots(site) ? decl->slot_count : 0);
    if (site_subject(site)->bits) {
        text_printf(out, ",\"value\":");
        put_value(writer, site_subject(site));
    }
    if (site_targets(site))
        put_targets(writer, decl->code[pc].opcode, site_targets(site));
    text_append_char(out, '}');
}

static void put_exit(Text *out, const FuncDecl *decl, const ExitRecord *record)
{
    text_printf(out, "{\"pc\":%u,\"line\":%u,\"op\":\"%s\",\"reason\":\"%s\",\"count\":%" PRIu64, record->pc,
                decl->lines[record->pc], opcode_info[decl->code[record->pc].opcode].name, record->reason,
                record->count);
    if (record->subject) {
        put_member(out, "subject", span_of(record->subject));
        put_member(out, "expected", span_of(record->expected));
        put_member(out, "seen", span_of(record->seen));
    }
    text_append_char(out, '}');
}

void dump_profile(DumpWriter *writer, const Func *func)
{
    Arena arena = {0};
    const FuncProfile *profile = profile_snapshot(&arena, func);
    const FuncDecl *decl = func->decl;
    Text *out = &writer->record;
    text_printf(out, "{\"record\":\"profile\",\"function\":%u,\"length\":%u,\"argument_counts\":%u",
                dump_function_id(writer, func), decl->code_length, profile->argument_counts);
    text_printf(out, ",\"us\":%u", profile->microseconds);
    put_source(writer, dump_source_of(decl));
    text_printf(out, ",\"sites\":[");
    for (uint32_t pc = 0; pc < decl->code_length; pc++) {
        if (profile->sites[pc].count) {
            separate(out);
            put_site(writer, decl, pc, &profile->sites[pc]);
        }
    }
    text_printf(out, "],\"exits\":[");
    for (const ExitRecord *record = func->profile->exits; record; record = record->next) {
        separate(out);
        put_exit(out, decl, record);
    }
    text_printf(out, "]}");
    dump_end_record(writer);
    arena_free(&arena);
}

void dump_sampled(DumpWriter *writer, DumpId id, const char *name, const DumpSource *source,
                  uint64_t code_hash)
{
    Text *out = &writer->record;
    text_printf(out, "{\"record\":\"sampled\",\"id\":%u", id);
    put_member(out, "name", span_of(name));
    if (source->path) {
        put_member(out, "path", span_of(source->path));
        text_printf(out,
                    ",\"hash\":\"%016" PRIx64 "\",\"line\":%u,\"end_line\":%u,\"code\":\"%016" PRIx64 "\"",
                    source->file_hash, source->line, source->end_line, code_hash);
        put_source(writer, *source);
    }
    text_append_char(out, '}');
    dump_end_record(writer);
}

/* The file */

void dump_begin(DumpWriter *writer, Span statistics)
{
    text_printf(&writer->text, "{\"format\":\"" DUMP_FORMAT_NAME "\",\"version\":%d,\"stats\":%.*s}\n",
                DUMP_FORMAT_VERSION, SPAN_ARGS(statistics));
}

void dump_end_record(DumpWriter *writer)
{
    text_append(&writer->text, text_span(&writer->record));
    text_append_char(&writer->text, '\n');
    writer->record.length = 0;
}

Text dump_finish(DumpWriter *writer)
{
    Text compressed = dump_lines_finish(&writer->text);
    text_free(&writer->record);
    text_free(&writer->source.text);
    map_free(&writer->files);
    map_free(&writer->classes);
    map_free(&writer->shapes);
    map_free(&writer->functions);
    return compressed;
}
