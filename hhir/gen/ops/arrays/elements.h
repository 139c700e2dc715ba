/* What reads and writes of arrays share: keys, and where elements lie. */
#pragma once

#include "hhir/gen/gen.h"
#include "vm/array/array.h"

/* As an INT or a STRING, or else NULL. To an array, booleans and whole floats are integers. */
Instr *gen_array_key(Gen *g, Instr *key);
/* Operand C, as an INT or a STRING, or else NULL. */
Instr *gen_read_key(Gen *g, bool is_for_array);
/* An integer-like literal is an integer key. */
Instr *gen_normalize_key(Gen *g, Instr *key);

/* Of an element of a list or a record, from the array's address. */
MemoryData gen_vector_memory(size_t index);
/* The element of `array` that lies at `memory` from `base`. */
Place gen_element_place(Gen *g, Held array, Instr *base, MemoryData memory);
/* The element's address, or zero. The key has one tag, and is normalized. */
Instr *emit_find(Gen *g, Instr *array, Instr *key);
/* Where a packed or based list would have this key. */
Instr *gen_list_index(Gen *g, Instr *list, Instr *key);
Instr *emit_in_bounds(Gen *g, Instr *list, Instr *index);

/* A hash whose keys count up, such as a list after an unset, can be indexed nearly as a list is. */

/* Whether the site has always found its key at hash_counted_position. */
bool gen_keys_count_up(const Gen *g, const Instr *array, const Instr *key);
/* These guard that the key is there, and that its element has not been removed. */
Instr *gen_counted_position(Gen *g, Instr *hash, Instr *key);
Place gen_bucket_element(Gen *g, Held hash, Instr *position);
