/*
 * A map is /tmp/perf-PID.map, with an address, a size and a name on each line. A jitdump is a series of
 * timed records with the code itself, from which `perf inject --jit` makes a small library for each
 * function. Each addition is one write to a file in append mode, so threads need no lock.
 */
#include "jit/tools/perf.h"

#include "base/clock.h"
#include "jit/settings.h"
#include "jit/tools/binary.h"
#include "vm/bytecode/print.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { JITDUMP_MAGIC = 0x4A695444, JITDUMP_VERSION = 1 };

typedef enum RecordKind { RECORD_CODE_LOAD = 0, RECORD_DEBUG_INFO = 2 } RecordKind;

typedef struct JitdumpHeader {
    uint32_t magic, version, size, machine, padding, process;
    uint64_t time, flags;
} JitdumpHeader;

static int output = -1; /* set before any code is compiled */
static _Atomic uint64_t load_count;

static void append(Text *bytes)
{
    static atomic_flag has_complained = ATOMIC_FLAG_INIT;
    if (write(output, bytes->data, bytes->length) != (ssize_t)bytes->length &&
        !atomic_flag_test_and_set(&has_complained))
        fprintf(stderr, "kiln: the file for kiln.perf is incomplete: a write failed\n");
    text_free(bytes);
}

static size_t begin_record(Text *out, RecordKind kind)
{
    size_t start = out->length;
    put_u32(out, kind);
    put_u32(out, 0);
    put_u64(out, clock_nanoseconds());
    return start;
}

static void end_record(Text *out, size_t start)
{
    patch_u32(out, start + sizeof(uint32_t), out->length - start);
}

static void put_line(Text *out, const uint8_t *address, const SourceSpan *span)
{
    put_u64(out, (uintptr_t)address);
    put_u32(out, span->line);
    put_u32(out, 0); /* the discriminator */
    put_terminated(out, source_frame_path(span->frame));
}

/* perf ends its table at the last address, so the end of the code has a line too. */
static void put_lines(Text *out, const SourceMap *map, const CodePart *part)
{
    size_t start = begin_record(out, RECORD_DEBUG_INFO);
    put_u64(out, (uintptr_t)part->code.start);
    put_u64(out, (uint64_t)(part->end_of_spans - part->spans) + 1);
    for (const SourceSpan *span = part->spans; span < part->end_of_spans; span++)
        put_line(out, map->entry + span->offset, span);
    put_line(out, part->code.start + part->code.size, part->end_of_spans - 1);
    end_record(out, start);
}

static void put_code(Text *out, CodeRange code, const char *name)
{
    if (jit_settings.perf == PERF_MAP) {
        text_printf(out, "%" PRIxPTR " %x %s\n", (uintptr_t)code.start, code.size, name);
        return;
    }
    size_t start = begin_record(out, RECORD_CODE_LOAD);
    put_u32(out, (uint32_t)getpid());
    put_u32(out, (uint32_t)gettid());
    put_u64(out, (uintptr_t)code.start); /* where it runs, and where it was read from */
    put_u64(out, (uintptr_t)code.start);
    put_u64(out, code.size);
    put_u64(out, load_count++);
    put_terminated(out, name);
    put_bytes(out, code.start, code.size);
    end_record(out, start);
}

static void name_part(const Translation *translation, const CodePart *part, Text *name)
{
    const Func *func = translation->job.func;
    text_printf(name, "php::");
    func_show(func, name);
    if (!func->name || func->flags & FUNC_CLOSURE)
        text_printf(name, " %s", func->decl->unit->path->data);
    if (translation->job.tier == TIER_PROFILING)
        text_printf(name, " [profiling]");
    else if (part->is_cold)
        text_printf(name, " [cold]");
    for (char *at = name->data; (at = strchr(at, '\n'));)
        *at = ' ';
}

void perf_add_translation(const Translation *translation)
{
    if (output < 0)
        return;
    CodePart parts[MOST_CODE_PARTS];
    uint32_t count = source_map_parts(translation, parts);
    Text out = {0};
    for (const CodePart *part = parts; part < parts + count; part++) {
        Text name = {0};
        name_part(translation, part, &name);
        if (jit_settings.perf == PERF_JITDUMP)
            put_lines(&out, translation->source_map, part);
        put_code(&out, part->code, text_chars(&name));
        text_free(&name);
    }
    append(&out);
}

/* Anyone can write to /tmp, so a file or link that has the name already is never written through. */
static bool create(const char *path)
{
    unlink(path);
    output = open(path, O_RDWR | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
    return output >= 0;
}

/* perf learns of the file by seeing it mapped as code. */
static bool start_jitdump(void)
{
    JitdumpHeader header = {
        JITDUMP_MAGIC,      JITDUMP_VERSION,    sizeof header, engine_elf_header.e_machine, 0,
        (uint32_t)getpid(), clock_nanoseconds()};
    return write(output, &header, sizeof header) == sizeof header &&
           mmap(NULL, sizeof header, PROT_READ | PROT_EXEC, MAP_PRIVATE, output, 0) != MAP_FAILED;
}

static void complain(const char *subject)
{
    fprintf(stderr, "kiln: kiln.perf cannot use %s: %s\n", subject, strerror(errno));
}

static void open_output(void)
{
    bool is_map = jit_settings.perf == PERF_MAP;
    const char *folder = getenv("JITDUMPDIR");
    Text path = {0};
    if (is_map)
        text_printf(&path, "/tmp/perf-%d.map", getpid());
    else
        text_printf(&path, "%s/jit-%d.dump", folder && *folder ? folder : "/tmp", getpid());
    if (!create(text_chars(&path)) || (!is_map && !start_jitdump()))
        complain(text_chars(&path));
    text_free(&path);
}

void perf_open(CodeCache *cache)
{
    if (jit_settings.perf == PERF_MAP && !code_cache_make_anonymous(cache))
        complain("anonymous memory");
    open_output();
    if (output < 0)
        return;
    Text out = {0};
    put_code(&out, code_cache_stubs(cache), "kiln_stubs");
    append(&out);
}

/* From a jitdump, perf itself hands the parent's functions on to the child. */
void perf_follow_fork(void)
{
    int inherited = output;
    if (inherited < 0)
        return;
    open_output();
    char piece[BUFSIZ];
    Text map = {0};
    for (ssize_t size; jit_settings.perf == PERF_MAP &&
                       (size = pread(inherited, piece, sizeof piece, (off_t)map.length)) > 0;)
        put_bytes(&map, piece, (size_t)size);
    append(&map);
    close(inherited);
}
