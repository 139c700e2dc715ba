#include "jit/tools/library_tables.h"

#include "base/vec.h"

#define UNW_LOCAL_ONLY
#include <dlfcn.h>
#include <libunwind.h>
#include <link.h>

/* .eh_frame_hdr, in the one form that linkers write. Entries of one word each follow. */
typedef struct TableHeader {
    uint8_t form[4];
    int32_t eh_frame;
    uint32_t count;
} TableHeader;

static const uint8_t usual_form[] = {1, 0x1B, 0x03, 0x3B};

typedef struct Library {
    const char *name; /* empty for the program */
    unw_dyn_info_t info;
} Library;

typedef VEC(Library) Libraries;

static int note_library(struct dl_phdr_info *object, size_t size, void *libraries)
{
    const TableHeader *header = NULL;
    unw_dyn_info_t info = {.format = UNW_INFO_FORMAT_REMOTE_TABLE};
    for (const ElfW(Phdr) *segment = object->dlpi_phdr; segment < object->dlpi_phdr + object->dlpi_phnum;
         segment++) {
        uintptr_t start = object->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_GNU_EH_FRAME) {
            header = (const TableHeader *)start;
        } else if (segment->p_type == PT_LOAD && segment->p_flags & PF_X) {
            info.start_ip = start;
            info.end_ip = start + segment->p_memsz;
        }
    }
    if (header && memcmp(header->form, usual_form, sizeof usual_form) == 0) {
        info.u.rti = (unw_dyn_remote_table_info_t){
            .segbase = (uintptr_t)header, .table_len = header->count, .table_data = (uintptr_t)(header + 1)};
        vec_push(NULL, (Libraries *)libraries, (Library){object->dlpi_name, info});
    }
    return 0;
}

void library_tables_register(void)
{
    static Libraries libraries; /* libunwind links them */
    dl_iterate_phdr(note_library, &libraries);
    vec_each(library, &libraries) {
        if (!*library->name || dlopen(library->name, RTLD_LAZY | RTLD_NOLOAD))
            _U_dyn_register(&library->info);
    }
}
