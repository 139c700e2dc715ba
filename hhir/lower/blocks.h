/* What allocating and freeing share: where the heap's lists are, and how large its blocks. */
#pragma once

#include "hhir/lower/lowering.h"
#include "vm/array/array.h"
#include "vm/object/closure.h"
#include "vm/object/object.h"

static inline Vaddr free_list(Lowering *l, unsigned size_class)
{
    return in_request(l, offsetof(Request, heap.free_lists) + size_class * sizeof(void *));
}

static inline Vaddr count_at(Vreg block)
{
    return vaddr(block, offsetof(Counted, count));
}

static inline Vaddr object_table_entry(Lowering *l, Vreg id)
{
    return vaddr_indexed(vasm_load(l->v, W64, in_request(l, offsetof(Request, objects.entries))), id,
                         sizeof(uintptr_t), 0);
}

static inline unsigned size_class_of_array(const ArrayData *data)
{
    return heap_size_class(sizeof(VectorArray) + (size_t)(data->count + data->spare) * sizeof(Value));
}

static inline unsigned size_class_of_closure(const Func *func)
{
    return heap_size_class(closure_size(func));
}
