#include "jit/tools/gdb.h"

#include "jit/code/unwind.h"
#include "jit/tools/binary.h"
#include "jit/tools/dwarf.h"
#include "vm/bytecode/print.h"

#include <pthread.h>
#include <sys/mman.h>

/* GDB fixes the first four members, the descriptor, and the names of both symbols. */
typedef struct DebugObject {
    struct DebugObject *next, *previous;
    char *bytes;
    uint64_t size;
    struct DebugObject *next_of_translation;
} DebugObject;

typedef enum DebugAction { DEBUG_REGISTER = 1, DEBUG_UNREGISTER = 2 } DebugAction;

typedef struct DebugDescriptor {
    uint32_t version;
    uint32_t action;
    DebugObject *subject, *first;
} DebugDescriptor;

__attribute__((visibility("default"))) DebugDescriptor gdb_descriptor __asm__("__jit_debug_descriptor") = {1};
__attribute__((visibility("default"))) void gdb_breakpoint(void) __asm__("__jit_debug_register_code");

static pthread_mutex_t descriptor_lock = PTHREAD_MUTEX_INITIALIZER;

NOINLINE void gdb_breakpoint(void)
{
    __asm__ volatile("" ::: "memory");
}

static void announce(DebugObject *object, DebugAction action)
{
    pthread_mutex_lock(&descriptor_lock);
    bool is_new = action == DEBUG_REGISTER;
    if (is_new)
        object->next = gdb_descriptor.first;
    *(object->previous ? &object->previous->next : &gdb_descriptor.first) = is_new ? object : object->next;
    if (object->next)
        object->next->previous = is_new ? object : object->previous;
    gdb_descriptor.subject = object;
    gdb_descriptor.action = action;
    gdb_breakpoint();
    pthread_mutex_unlock(&descriptor_lock);
}

enum { SECTION_TEXT = 1, SECTION_NAMES = 2 };

typedef struct ElfWriter {
    Text file;
    Text names; /* of sections and symbols alike */
    VEC(Elf64_Shdr) sections;
} ElfWriter;

static uint32_t add_name(ElfWriter *elf, const char *name)
{
    uint32_t at = (uint32_t)elf->names.length;
    put_terminated(&elf->names, name);
    return at;
}

static void add_section(ElfWriter *elf, const char *name, Elf64_Shdr section, Span content)
{
    put_padding(&elf->file, sizeof(uint64_t));
    section.sh_name = add_name(elf, name);
    section.sh_offset = elf->file.length;
    section.sh_size += content.length;
    section.sh_addralign = 1;
    text_append(&elf->file, content);
    vec_push(NULL, &elf->sections, section);
}

/* An object for one function, whose code stays where it is. */
static ElfWriter elf_begin(CodeRange code, const char *symbol)
{
    ElfWriter elf = {0};
    put_bytes(&elf.file, &(Elf64_Ehdr){0}, sizeof(Elf64_Ehdr));
    add_name(&elf, "");
    vec_push(NULL, &elf.sections, (Elf64_Shdr){0});
    Elf64_Shdr text = {.sh_type = SHT_NOBITS,
                       .sh_flags = SHF_ALLOC | SHF_EXECINSTR,
                       .sh_addr = (uintptr_t)code.start,
                       .sh_size = code.size};
    add_section(&elf, ".text", text, SPAN(""));
    add_section(&elf, ".strtab", (Elf64_Shdr){.sh_type = SHT_STRTAB}, SPAN(""));
    Elf64_Sym symbols[] = {
        {0}, {add_name(&elf, symbol), ELF64_ST_INFO(STB_GLOBAL, STT_FUNC), 0, SECTION_TEXT, 0, code.size}};
    Elf64_Shdr table = {
        .sh_type = SHT_SYMTAB, .sh_link = SECTION_NAMES, .sh_info = 1, .sh_entsize = sizeof(Elf64_Sym)};
    add_section(&elf, ".symtab", table, (Span){(const char *)symbols, sizeof symbols});
    return elf;
}

static DebugObject *elf_register(ElfWriter *elf)
{
    elf->sections.items[SECTION_NAMES].sh_offset = elf->file.length;
    elf->sections.items[SECTION_NAMES].sh_size = elf->names.length;
    text_append(&elf->file, text_span(&elf->names));
    put_padding(&elf->file, sizeof(uint64_t));
    Elf64_Ehdr header = {.e_type = ET_REL,
                         .e_machine = engine_elf_header.e_machine,
                         .e_version = EV_CURRENT,
                         .e_shoff = elf->file.length,
                         .e_ehsize = sizeof header,
                         .e_shentsize = sizeof(Elf64_Shdr),
                         .e_shnum = (uint16_t)elf->sections.count,
                         .e_shstrndx = SECTION_NAMES};
    memcpy(header.e_ident, engine_elf_header.e_ident, EI_NIDENT);
    memcpy(elf->file.data, &header, sizeof header);
    put_bytes(&elf->file, elf->sections.items, elf->sections.count * sizeof(Elf64_Shdr));
    text_free(&elf->names);
    vec_free(&elf->sections);

    DebugObject *object = checked_malloc(sizeof(DebugObject));
    *object = (DebugObject){.bytes = checked_realloc(elf->file.data, elf->file.length), elf->file.length};
    announce(object, DEBUG_REGISTER);
    return object;
}

void gdb_allow_breakpoints(const CodeCache *cache)
{
    /* The kernel lets a debugger put breakpoints in a shared mapping only if that is writable. A system
     * that forbids this still gets backtraces. */
    mprotect((void *)cache->machine.code_start, cache->size, PROT_READ | PROT_WRITE | PROT_EXEC);
}

void gdb_open(const CodeCache *cache)
{
    gdb_allow_breakpoints(cache);
    const uint8_t *unwind_data = cache->machine.code_start;
    ElfWriter elf = elf_begin(code_cache_stubs(cache), "kiln_stubs");
    Elf64_Shdr section = {.sh_type = SHT_PROGBITS, .sh_flags = SHF_ALLOC, .sh_addr = (uintptr_t)unwind_data};
    add_section(&elf, ".eh_frame", section, (Span){(const char *)unwind_data, UNWIND_DATA_SIZE});
    elf_register(&elf);
}

static void add_debug_section(ElfWriter *elf, const char *name, Text *content)
{
    add_section(elf, name, (Elf64_Shdr){.sh_type = SHT_PROGBITS}, text_span(content));
    text_free(content);
}

void gdb_add_translation(Translation *translation)
{
    Text name = {0};
    func_show(translation->job.func, &name);
    CodePart parts[MOST_CODE_PARTS];
    uint32_t count = source_map_parts(translation, parts);
    for (const CodePart *part = parts; part < parts + count; part++) {
        ElfWriter elf = elf_begin(part->code, text_chars(&name));
        DwarfSections dwarf = dwarf_describe(translation->source_map, part);
        add_debug_section(&elf, ".debug_abbrev", &dwarf.abbreviations);
        add_debug_section(&elf, ".debug_info", &dwarf.info);
        add_debug_section(&elf, ".debug_line", &dwarf.lines);
        add_debug_section(&elf, ".debug_ranges", &dwarf.ranges);
        DebugObject *object = elf_register(&elf);
        object->next_of_translation = translation->debug_objects;
        translation->debug_objects = object;
    }
    text_free(&name);
}

void gdb_remove_translation(Translation *translation)
{
    for (DebugObject *object; (object = translation->debug_objects);) {
        translation->debug_objects = object->next_of_translation;
        announce(object, DEBUG_UNREGISTER);
        free(object->bytes);
        free(object);
    }
}
