#include "vm/object/link/linker.h"

#include "base/text.h"
#include "vm/object/link/variance.h"

void *link_low_alloc(Linker *linker, size_t size)
{
    void *block = low_alloc(size);
    vec_push(linker->arena, &linker->cls->linkage->low_blocks, block);
    return block;
}

CellOffset link_reserve_cell(Linker *linker, uint32_t size)
{
    ReservedCell cell = {cell_reserve(size), size};
    vec_push(linker->arena, &linker->cls->linkage->cells, cell);
    return cell.offset;
}

SourceLocation place_of_class(const Class *cls)
{
    return (SourceLocation){cls->decl->unit ? cls->decl->unit->path : NULL, cls->decl->first_line};
}

SourceLocation place_of_method(const Linker *linker, const Func *method)
{
    const FuncDecl *decl = method->decl;
    return decl->unit ? (SourceLocation){decl->unit->path, decl->first_line} : place_of_class(linker->cls);
}

void link_fail_at(Linker *linker, SourceLocation place, const char *format, ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    if (!linker->decl->unit)
        panic("the builtin class %s is invalid: %s", linker->cls->name->data, text_chars(&message));
    const char *kept = arena_copy_span(linker->arena, text_span(&message)).data;
    text_free(&message);
    link_oblige(linker, (Obligation){OBLIGE_FAILURE, kept, .place = place});
    linker->cls->linkage->has_failed = true;
    longjmp(linker->on_failure, 1);
}

void link_oblige(Linker *linker, Obligation obligation)
{
    if (!linker->decl->unit || obligation_holds_always(&obligation))
        return;
    if (!obligation.place.file)
        obligation.place = place_of_class(linker->cls);
    vec_push(linker->arena, &linker->cls->linkage->obligations, obligation);
}

void link_note_override(Linker *linker, const void *member, AttributeList attributes)
{
    if (attribute_find(attributes, SPAN("override")))
        vec_push(NULL, &linker->overriding, member);
}

bool link_lacks_override(const Linker *linker, const void *member, AttributeList attributes)
{
    if (linker->cls->flags & CLASS_TRAIT || !attribute_find(attributes, SPAN("override")))
        return false;
    vec_each(item, &linker->overriding) {
        if (*item == member)
            return false;
    }
    return true;
}
