/*
 * Compiled code saves nothing but the frame pointer, so one rule describes all of it, and the stubs
 * too. The .eh_frame data is therefore written once: an entry for the enter trampoline, which restores
 * C's registers, and one for the rest of the cache. Compiling and freeing code change nothing here.
 *
 * The rule does not hold in a prologue or on the final return. A signal that lands there sees the
 * caller's frame pointer, and so a backtrace that lacks the caller but is otherwise whole.
 */
#include "jit/code/unwind.h"

#define UNW_LOCAL_ONLY
#include <libunwind.h>
#include <stdlib.h>

/* libgcc has no header for these. */
void libgcc_register_frame(const void *eh_frame) __asm__("__register_frame");
void libgcc_deregister_frame(const void *eh_frame) __asm__("__deregister_frame");

enum { POINTERS_PCREL_SDATA4 = 0x1B, ENTRY_ALIGNMENT = 8 };

/* What libunwind searches: offsets from the start of the data, by address. */
typedef struct TableEntry {
    int32_t code;
    int32_t description;
} TableEntry;

struct UnwindRegistration {
    unw_dyn_info_t info;
    TableEntry table[2];
    const uint8_t *eh_frame;
};

typedef struct Writer {
    CodeSpace space;
    size_t at;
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

static TableEntry write_description(Writer *writer, const uint8_t *code, const uint8_t *end,
                                    Span instructions)
{
    size_t start = begin_entry(writer);
    put_int32(writer, (ptrdiff_t)writer->at); /* back to the CIE */
    put_int32(writer, code - (writer->space.start + writer->at));
    put_int32(writer, end - code);
    put_byte(writer, 0); /* no augmentation */
    put(writer, instructions.data, instructions.length);
    end_entry(writer, start);
    return (TableEntry){(int32_t)(code - writer->space.start), (int32_t)start};
}

UnwindRegistration *unwind_register(const Machine *machine, CodeSpace space)
{
    const FrameRules *rules = machine->target->frame_rules;
    const uint8_t *enter = (const uint8_t *)machine->stubs.enter;
    UnwindRegistration *registration = checked_calloc(1, sizeof(UnwindRegistration));
    Writer writer = {space, 0};
    write_common_entry(&writer, rules);
    registration->table[0] = write_description(&writer, enter, machine->stubs.enter_end, rules->enter);
    registration->table[1] =
        write_description(&writer, machine->stubs.enter_end, machine->code_end, rules->frame);
    put_int32(&writer, 0);

    registration->eh_frame = space.start;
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
    return registration;
}

void unwind_unregister(UnwindRegistration *registration)
{
    libgcc_deregister_frame(registration->eh_frame);
    _U_dyn_cancel(&registration->info);
    unw_flush_cache(unw_local_addr_space, registration->info.start_ip, registration->info.end_ip);
    free(registration);
}
