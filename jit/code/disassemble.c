/* Listings of machine code. Capstone is large, so it is loaded only when one is asked for. */
#include "jit/code/code_cache.h"

#include <capstone/capstone.h>
#include <dlfcn.h>
#include <inttypes.h>
#include <pthread.h>

#define STRING_OF(token) #token
#define CAPSTONE_LIBRARY(version) "libcapstone.so." STRING_OF(version)

/* Written once, under `capstone_once`. */
static struct {
    __typeof__(cs_open) *open;
    __typeof__(cs_close) *close;
    __typeof__(cs_disasm) *disassemble;
    __typeof__(cs_free) *free;
} capstone;
static pthread_once_t capstone_once = PTHREAD_ONCE_INIT;

static void load_capstone(void)
{
    void *library = dlopen(CAPSTONE_LIBRARY(CS_API_MAJOR), RTLD_NOW);
    if (!library)
        return;
    capstone.open = dlsym(library, "cs_open");
    capstone.close = dlsym(library, "cs_close");
    capstone.disassemble = dlsym(library, "cs_disasm");
    capstone.free = dlsym(library, "cs_free");
}

static void list_range(csh handle, const CompiledCode *code, const char *title, CodeRange range, Text *out)
{
    if (!range.size)
        return;
    text_printf(out, "%s: %u bytes\n", title, range.size);
    cs_insn *instructions = NULL;
    size_t count =
        capstone.disassemble(handle, range.start, range.size, (uintptr_t)range.start, 0, &instructions);
    size_t decoded = 0;
    for (size_t i = 0; i < count; i++) {
        const cs_insn *it = &instructions[i];
        decoded += it->size;
        text_printf(out, "    %" PRIx64 "  %s%s%s", it->address, it->mnemonic, it->op_str[0] ? " " : "",
                    it->op_str);
        const Site *site = compiled_code_site(code, range.start + decoded);
        if (site)
            text_printf(out, "  ; site 0x%" PRIxPTR, site->tag);
        text_append_char(out, '\n');
    }
    if (decoded < range.size)
        text_printf(out, "    %zu bytes do not decode\n", range.size - decoded);
    capstone.free(instructions, count);
}

void code_disassemble(const Target *target, const CompiledCode *code, Text *out)
{
    pthread_once(&capstone_once, load_capstone);
    csh handle;
    if (!capstone.open ||
        capstone.open(target->capstone_architecture, target->capstone_mode, &handle) != CS_ERR_OK) {
        text_printf(out, "no listing: cannot load %s for %s\n", CAPSTONE_LIBRARY(CS_API_MAJOR), target->name);
        return;
    }
    list_range(handle, code, "hot", code->hot, out);
    list_range(handle, code, "cold", (CodeRange){code->cold.start, code->cold.size - code->data_size}, out);
    capstone.close(&handle);
}
