/*
 * Compiled code saves nothing but the frame pointer, so one rule describes all of it, and the stubs
 * too. The .eh_frame data is therefore written once: an entry for the enter trampoline, which restores
 * C's registers, one for the other stubs, and one for the rest of the cache.
 *
 * Where a target's rule cannot cover prologues and returns, each unit gets entries of its own as well,
 * at the end of its data. unwind_index.c leads the unwinders to them.
 */
#include "jit/code/unwind.h"

#include "jit/code/unwind_index.h"

#define UNW_LOCAL_ONLY
#include <libunwind.h>
#include <stdlib.h>

/* libgcc has no header for these. */
void libgcc_register_frame(const void *eh_frame) __asm__("__register_frame");
void libgcc_deregister_frame(const void *eh_frame) __asm__("__deregister_frame");

enum { POINTERS_PCREL_SDATA4 = 0x1B, ENTRY_ALIGNMENT = 8, DESCRIPTION_OVERHEAD = 24 };

/* What libunwind searches: offsets from the start of the data, by address. */
typedef struct TableEntry {
    int32_t code;
    int32_t description;
} TableEntry;

struct UnwindRegistration {
    unw_dyn_info_t info;
    TableEntry table[3];
    const uint8_t *eh_frame;
    const FrameRules *rules;
    UnwindIndex *index; /* if units have their own entries */
};

typedef struct Writer {
    CodeSpace space;
    size_t at;
    const uint8_t *common_entry;
} Writer;

static void put(Writer *writer, const void *bytes, size_t size)
{
    if (writer->at + size > writer->space.size)
        panic("the unwind data outgrows its %zu bytes", writer->space.size);
    memcpy(writer->space.writable + writer->at, bytes, size);
    writer->at += size;
}

static void put_byte(Writer *writer, uint8_t byte)
{
    put(writer, &byte, 1);
}

static void put_int32(Writer *writer, ptrdiff_t value)
{
    put(writer, &(int32_t){(int32_t)value}, sizeof(int32_t));
}

static size_t begin_entry(Writer *writer)
{
    size_t start = writer->at;
    put_int32(writer, 0);
    return start;
}

static void end_entry(Writer *writer, size_t start)
{
    while (writer->at % ENTRY_ALIGNMENT)
        put_byte(writer, 0); /* DW_CFA_nop */
    uint32_t length = (uint32_t)(writer->at - start - sizeof length);
    memcpy(writer->space.writable + start, &length, sizeof length);
}

/* The CIE, which comes first. Each of its numbers fits one byte of LEB128. */
static void write_common_entry(Writer *writer, const FrameRules *rules)
{
    size_t start = begin_entry(writer);
    put_int32(writer, 0);
    put_byte(writer, 1); /* the version */
    put(writer, "zR", sizeof "zR");
    put_byte(writer, rules->code_alignment);
    put_byte(writer, rules->data_alignment & 0x7F);
    put_byte(writer, rules->return_address_column);
    put_byte(writer, 1); /* the length of the augmentation */
    put_byte(writer, POINTERS_PCREL_SDATA4);
    end_entry(writer, start);
}

static size_t begin_description(Writer *writer, Span code)
{
    size_t start = begin_entry(writer);
    put_int32(writer, writer->space.start + writer->at - writer->common_entry);
    put_int32(writer, (const uint8_t *)code.data - (writer->space.start + writer->at));
    put_int32(writer, (ptrdiff_t)code.length);
    put_byte(writer, 0); /* no augmentation */
    return start;
}

static Span code_between(const uint8_t *start, const uint8_t *end)
{
    return (Span){(const char *)start, (size_t)(end - start)};
}

static TableEntry end_description(Writer *writer, size_t start, Span code)
{
    end_entry(writer, start);
    return (TableEntry){(int32_t)((const uint8_t *)code.data - writer->space.start), (int32_t)start};
}

static TableEntry write_description(Writer *writer, Span code, Span instructions)
{
    size_t start = begin_description(writer, code);
    put(writer, instructions.data, instructions.length);
    return end_description(writer, start, code);
}

static TableEntry write_exact_description(Writer *writer, Span code, const FrameRules *rules)
{
    if (!rules->describe)
        return write_description(writer, code, rules->frame);
    size_t start = begin_description(writer, code);
    writer->at += rules->describe(code, writer->space.writable + writer->at);
    put_byte(writer, 0); /* DW_CFA_nop, which checks the room */
    return end_description(writer, start, code);
}

UnwindRegistration *unwind_register(const Machine *machine, CodeSpace space)
{
    const FrameRules *rules = machine->target->frame_rules;
    const uint8_t *enter = (const uint8_t *)machine->stubs.enter;
    UnwindRegistration *registration = checked_calloc(1, sizeof(UnwindRegistration));
    Writer writer = {space, 0, space.start};
    write_common_entry(&writer, rules);
    const Stubs *stubs = &machine->stubs;
    registration->table[0] = write_description(&writer, code_between(enter, stubs->enter_end), rules->enter);
    registration->table[1] =
        write_exact_description(&writer, code_between(stubs->enter_end, stubs->end), rules);
    registration->table[2] =
        write_description(&writer, code_between(stubs->end, machine->code_end), rules->frame);
    put_int32(&writer, 0);

    registration->eh_frame = space.start;
    registration->rules = rules;
    registration->info = (unw_dyn_info_t){
        .start_ip = (uintptr_t)enter,
        .end_ip = (uintptr_t)machine->code_end,
        .format = UNW_INFO_FORMAT_REMOTE_TABLE,
        .u.rti = {.segbase = (uintptr_t)space.start,
                  .table_data = (uintptr_t)registration->table,
                  .table_len = sizeof registration->table / sizeof(unw_word_t)},
    };
    _U_dyn_register(&registration->info);
    libgcc_register_frame(registration->eh_frame);
    if (rules->describe)
        registration->index = unwind_index_new(machine, space.start + registration->table[2].description);
    return registration;
}

void unwind_unregister(UnwindRegistration *registration)
{
    if (registration->index)
        unwind_index_free(registration->index);
    libgcc_deregister_frame(registration->eh_frame);
    _U_dyn_cancel(&registration->info);
    unw_flush_cache(unw_local_addr_space, registration->info.start_ip, registration->info.end_ip);
    free(registration);
}

/* The cold part starts with a change too. */
uint32_t unwind_unit_size(const Target *target, uint32_t epilogues)
{
    const FrameRules *rules = target->frame_rules;
    return rules->describe ? 2 * (DESCRIPTION_OVERHEAD + 1) + (3 + 1 + 2 * epilogues) * rules->longest_change
                           : 0;
}

void unwind_add_unit(UnwindRegistration *registration, Span hot, Span cold, CodeSpace space)
{
    Writer writer = {space, 0, registration->eh_frame};
    const Span parts[] = {hot, cold};
    for (size_t i = 0; registration->index && i < COUNT_OF(parts) && parts[i].length; i++) {
        TableEntry entry = write_exact_description(&writer, parts[i], registration->rules);
        unwind_index_add(registration->index, parts[i], space.start + entry.description);
    }
}

/* libunwind remembers its findings by address. */
void unwind_forget_units(const UnwindRegistration *registration)
{
    if (registration->index)
        unw_flush_cache(unw_local_addr_space, registration->info.start_ip, registration->info.end_ip);
}
