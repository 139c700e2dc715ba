/*
 * The generator of optimized HHIR: an abstract interpreter that walks a region's bytecode in order,
 * with an SSA value in each slot. Private to hhir/gen.
 *
 * An instruction is generated in two steps. First it reads its operands and guards whatever it
 * guesses; until then an exit can start it anew, and the generator can still fall back on its slow
 * path. Then it acts. It may fork into several paths, each of which finishes it on its own; they
 * merge at the next instruction.
 */
#pragma once

#include "hhir/gen/generate.h"
#include "vm/interp/frame.h"
#include "vm/interp/generator.h"
#include "vm/object/closure.h"

/* A slot of any frame in the chain of inlined calls; the same number as its HomeIndex. */
typedef int32_t GenSlot;

/* What keeps a borrowed value alive, if not a slot. See slots.c. */
enum { LENDER_HEAP = -1, LENDER_CALLER = -2 };

/* Each frame has these after its own slots, for values in passing. */
typedef enum LooseSlot { LOOSE_VALUE, LOOSE_RESULT, LOOSE_OLD, LOOSE_KEPT, LOOSE_SLOT_COUNT } LooseSlot;

typedef struct SlotState {
    Instr *value; /* NULL only with HOLD_HOME, until it is loaded */
    Type type;
    Hold hold;
    GenSlot lender;     /* with HOLD_BORROWED */
    bool home_is_clean; /* its home holds nothing counted */
} SlotState;

/* A value in hand. */
typedef struct Held {
    Instr *value;
    Hold hold; /* owned or borrowed */
    GenSlot lender;
} Held;

/* A variable, element or property, and what it holds now. */
typedef struct Place {
    GenSlot slot; /* if `base` is NULL */
    Instr *base;
    MemoryData memory;
    Held current; /* borrowed */
} Place;

/* A point in the code being generated, to go on from later, once. */
typedef struct Path {
    Block *block; /* NULL if nothing reaches it */
    SlotState *slots;
    uint32_t slot_count;
    struct Path *next;
} Path;

typedef struct Gen Gen;

/* The rest of an instruction that has made a call, whose result is in LOOSE_RESULT. It cannot guard. */
typedef void Sequel(Gen *g);

/* The arguments of magic_end, for a frame that runs between that and magic_begin; otherwise zeroes. */
typedef struct MagicGuard {
    Instr *object, *name, *which;
} MagicGuard;

typedef struct GenFrame {
    RegionFrame *region;
    Func *func;
    const FuncDecl *decl;
    const InlineFrameData *data;
    struct GenFrame *caller;
    GenSlot base;
    uint32_t pc;
    Path **arrivals;         /* per instruction: the jumps that wait there */
    struct OpenLoop **loops; /* per instruction: the loop whose header it is, while its body is generated */
    Sequel *sequel;          /* if it is inlined */
    MagicGuard guard;
} GenFrame;

/* Of a region for a series entry. */
typedef struct GenSeries {
    Instr *state; /* the POINTER to its CallSeries */
    Block *header;
    Instr *next;
} GenSeries;

struct Gen {
    Arena *arena;
    Arena *lasting;
    Region *region;
    IrUnit *unit;
    Block *block; /* NULL on a path that has ended */
    GenFrame *frame;
    VEC(SlotState) slots;
    Instr *request, *area, *undef;
    GenSeries series;
    Instr *frame_slots;      /* of the real Frame, or NULL */
    uint8_t guarded_results; /* bits by position: gen_prepare_result's checks hold, as no variable was written
                                since */
    bool repeats_guards;     /* so that they need no code */
    FrameState *last_state;
    VEC(struct SpareSlots *) spare_slots; /* by size; see paths.c */
    uint32_t threading_depth;
    uint32_t inlined_calls;
    MemberCache *member_caches;
    bool is_unwinding;
    Map *signatures;     /* from a callee loaded from a vtable to the method that has that slot */
    Map *keys_looked_up; /* in any array, so far */
    /* These outlive a pass; see loops.c. */
    Map *loop_shapes;
    uint32_t pass;
    bool must_repeat;
};

/* The operand positions. */
enum { AT_A, AT_B, AT_C, AT_D };

static inline const Insn *gen_insn(const Gen *g)
{
    return &g->frame->decl->code[g->frame->pc];
}

static inline const SiteProfile *gen_site(const Gen *g)
{
    return &g->frame->region->profile->sites[g->frame->pc];
}

static inline const ValueProfile *gen_seen_subject(const Gen *g)
{
    return site_subject(gen_site(g));
}

/* NULL if the opcode has none. */
static inline const TargetProfile *gen_seen_targets(const Gen *g)
{
    return site_targets(gen_site(g));
}

static inline bool gen_may_guess(const Gen *g)
{
    return gen_site(g)->count && !(gen_site(g)->flags & SITE_UNGUESSABLE) &&
           !g->region->options.guesses_nothing;
}

static inline GenSlot gen_slot(const Gen *g, Slot slot)
{
    return g->frame->base + (GenSlot)slot;
}

static inline GenSlot gen_operand_slot(const Gen *g, unsigned position)
{
    return gen_slot(g, operand_index(insn_operand(gen_insn(g), position)));
}

static inline bool gen_has_operand(const Gen *g, unsigned position)
{
    return operand_kind(insn_operand(gen_insn(g), position)) != OPERAND_NONE;
}

static inline GenSlot gen_loose(const Gen *g, LooseSlot which)
{
    return gen_slot(g, g->frame->decl->slot_count + which);
}

static inline Held owned(Instr *value)
{
    return (Held){value, HOLD_OWNED};
}

static inline Held borrowed(Instr *value, GenSlot lender)
{
    return (Held){value, HOLD_BORROWED, lender};
}

/* emit.c: instructions. On a path that has ended, these make values that belong to no block. */

Instr *emit_full(Gen *g, IrOp op, Type type, Extra extra, Instr *const *args, uint32_t count);
Instr *emit1(Gen *g, IrOp op, Instr *a);
Instr *emit2(Gen *g, IrOp op, Instr *a, Instr *b);
Instr *emit_int(Gen *g, int64_t value);
Instr *emit_const(Gen *g, Value constant);
Instr *emit_compare(Gen *g, Comparison comparison, Instr *a, Instr *b);
/* Of an INT or a POINTER. */
Instr *emit_nonzero(Gen *g, Instr *word);
Instr *emit_is_type(Gen *g, Instr *value, TypeBits bits);
/* The payload of any value, as an INT. */
Instr *emit_payload(Gen *g, Instr *value);
Instr *emit_select(Gen *g, Instr *condition, Instr *if_true, Instr *if_false);
Instr *emit_field(Gen *g, FieldId field, Instr *base, TypeBits bits);
void emit_store_field(Gen *g, FieldId field, Instr *base, Instr *value);
Instr *emit_address(Gen *g, Instr *base, AliasKind alias, size_t offset);
Instr *emit_load(Gen *g, Instr *base, MemoryData memory, Type type);
void emit_store(Gen *g, Instr *base, MemoryData memory, Instr *value);
Instr *emit_helper(Gen *g, HelperId helper, Type type, Instr *const *args, uint32_t count);
void emit_guard(Gen *g, Instr *condition);
/* For a guess that the next region will not repeat, although this site's profile may not change. */
void emit_guard_unseen(Gen *g, Instr *condition);
/* Guards that none of these bits is set in an integer. */
void emit_guard_clear(Gen *g, Instr *flags, int64_t bits);
/* These two give the value with the narrower type, and put that in each slot that holds it. */
Instr *emit_check_type(Gen *g, Instr *value, Type type);
Instr *emit_assert_type(Gen *g, Instr *value, Type type);
/* Ends the path with this terminator. */
void emit_end(Gen *g, Instr *terminator);
/* Ends it with a jump to a block without parameters. */
void emit_plain_jump(Gen *g, Block *target);
void emit_side_exit(Gen *g, ExitReason reason);

static inline MemoryData memory_at(AliasKind alias, size_t offset)
{
    return (MemoryData){alias, {(int32_t)offset}};
}

/* slots.c: what the slots hold, and who counts it. */

Instr *slot_value(Gen *g, GenSlot slot);
Held slot_borrow(Gen *g, GenSlot slot);
/* The slot holds nothing counted. */
void slot_set(Gen *g, GenSlot slot, Held held);
/* Forgets the contents, which C code has taken or replaced. */
void slot_set_home(Gen *g, GenSlot slot, Type type);
void slot_clear(Gen *g, GenSlot slot);
void slot_move(Gen *g, GenSlot from, GenSlot to);
void slot_release(Gen *g, GenSlot slot);
/* Gives the slot a count of its own. */
void slot_own(Gen *g, GenSlot slot);
/* And its borrowers theirs, before its value is changed in place or handed over. */
void slot_own_alone(Gen *g, GenSlot slot);
/* Empties the slot, and gives its value with a count that the caller must store in the heap at once. */
Instr *slot_give_to_heap(Gen *g, GenSlot slot);
/* Copies the value to its home, for C code to read. */
void slot_show(Gen *g, GenSlot slot);
/* Moves the value and its count there, for C code to change or take. */
void slot_flush(Gen *g, GenSlot slot);
Place slot_home(Gen *g, GenSlot slot);
Instr *slot_address(Gen *g, GenSlot slot);
/* Whether the slot is a local that other code can reach by name, and so always in its home. */
bool slot_is_exposed(const Gen *g, GenSlot slot);
/* Before heap values of these types may be freed or changed in place. */
void slots_secure(Gen *g, TypeBits bits);
void slots_refine(Gen *g, Instr *value, Instr *refined);
/* Whether dropping a slot's value early could change when a destructor runs, or where a write goes. */
bool slot_keeps_alive(const GenFrame *frame, const SlotState *state);
/* Forgets the innermost frame's values that nothing can observe from `pc` on. */
void slots_prune(Gen *g, uint32_t pc);
FrameState *gen_state(Gen *g, ExitReason reason);

/* paths.c: forks and merges. */

/* Goes on where the condition holds, with this probability, and gives the other path. */
Path gen_fork(Gen *g, Instr *condition, double probability);
/* The same, where nothing has changed since `other` forked off: the two become one path. */
void gen_fork_again(Gen *g, Instr *condition, double probability, Path *other);
/* Takes up a path. The current one, if it has not ended, is done with the instruction. */
void gen_resume(Gen *g, Path path);
Path gen_snapshot(Gen *g);
/* Another path with the same slots. */
Path gen_path_like(Gen *g, Path model, Block *block);
void gen_goto(Gen *g, uint32_t pc);
/* Merges the jumps that wait at the current instruction into the current path. */
void gen_arrive(Gen *g);
SlotState slot_state_join(SlotState a, SlotState b);
/* Completes the joined state of a merge: a slot without one value gets a parameter of the block. */
void gen_give_params(Gen *g, Block *block, SlotState *slots);
/* Ends the path with a jump to `target`, making each slot be as `wanted` says. */
void gen_jump_conforming(Gen *g, Block *target, const SlotState *wanted);

typedef struct TypeFork {
    Path rest;
    Instr *value;
    TypeBits bits;
} TypeFork;

/* A fork by a value's tag or array layout. Both give the value as it is known on their path. */
Instr *gen_if_type(Gen *g, TypeFork *fork, Instr *value, TypeBits bits);
Instr *gen_else(Gen *g, const TypeFork *fork);
/* gen_if_type, for a number that is an INT. */
Instr *gen_if_integer(Gen *g, TypeFork *fork, Instr *number);

/* loops.c */

void gen_enter_loop(Gen *g);
void gen_loop(Gen *g);
/* After the LOOP at pc: where to go on, which is its header if the loop is yet to be generated. */
uint32_t gen_leave_loop(Gen *g, uint32_t pc);

/* series.c */

void gen_series_prologue(Gen *g, Held context);
/* Stores the owned result and makes the next call, or else returns it. */
void gen_series_return(Gen *g, Instr *result);

/* generate.c */

void gen_push_frame(Gen *g, RegionFrame *region);
/* Generates the innermost frame's code from `start`; every path through it ends. */
void gen_body(Gen *g, uint32_t start);
void gen_instruction(Gen *g);

/* operands.c */

/* Guards a value to what the profile saw there, as far as that pays, and at least to `needed`. */
Instr *gen_narrow(Gen *g, Instr *value, TypeBits seen, TypeBits needed);
/* The one class that an object is known to have, or else was seen to; or NULL. */
const Class *gen_exact_class(const Instr *object, const ValueProfile *seen);
/* The profile of an operand; where the site must not guess, one that has seen everything. */
const ValueProfile *gen_seen(const Gen *g, unsigned position);
/* An operand that is read. `value` is NULL if it may be unset, unless `is_quiet`: then it may be UNDEF. */
Held gen_read(Gen *g, unsigned position, bool is_quiet);
/* What a variable, element or property holds, behind any reference. It may be UNDEF if that was seen. */
Held gen_read_place(Gen *g, Place place, const ValueProfile *seen);
/* Whether the value is known to be a reference, or has been one whenever it was seen. */
bool gen_is_always_ref(const Instr *value, const ValueProfile *seen);
/* The operand itself, even if it holds a reference. False if it is not plainly a variable. */
bool gen_raw_place(Gen *g, unsigned position, Place *place);
/* Typed properties that hold a reference can object only to the first of these. */
typedef enum PlaceIntent { TO_ASSIGN, TO_ASSIGN_SAME_TYPE, TO_CHANGE_ARRAY } PlaceIntent;
/* The type that TO_ASSIGN_SAME_TYPE guards for, and that the new value must have. None if it does not apply.
 */
TypeBits gen_type_to_keep(const ValueProfile *seen);
/* Moves on to the inside of a reference, where there is one. False if that depends on the run. */
bool gen_enter_ref(Gen *g, Place *place, const ValueProfile *seen, PlaceIntent intent);
bool gen_place(Gen *g, unsigned position, PlaceIntent intent, Place *place);
Place gen_place_in_memory(Gen *g, Instr *base, MemoryData memory, Type type);
/* Of a place in memory. */
Instr *gen_address_of(Gen *g, Place place);
/* The constant that an operand is, or UNDEF. */
Value gen_constant_operand(const Gen *g, unsigned position);

/* Guards all that assigning the result at this position needs. False if it needs the slow path. */
bool gen_prepare_result(Gen *g, unsigned position);
/* Assigns what the loose slot holds to a prepared result. */
void gen_assign_result(Gen *g, unsigned position, GenSlot from);
void gen_release_operands(Gen *g);
/* Releases the consumed operands and assigns the result. */
void gen_finish(Gen *g, Held result);
/* Assigns LOOSE_VALUE to the place, and finishes with that as the result unless another is given. */
void gen_finish_assigning(Gen *g, Place place, Instr *other_result);
/* Finishes with the new value of a place that was changed where it lies. */
void gen_finish_changing(Gen *g, Place place);
/* Only the assignment; the old value is left in LOOSE_OLD. */
void gen_store(Gen *g, Place place);
/* Puts a value that has taken over the count of the current one in its place. */
void gen_replace_in_place(Gen *g, Place *place, Instr *value);
/* Before the string or array in a place is changed where it lies. */
void gen_prepare_change(Gen *g, const Place *place);

/* slow_path.c */

void gen_exec(Gen *g);
/* The same, where the operands' types show that it runs no PHP code and frees no container. */
void gen_exec_leaf(Gen *g);
/* Leaves the real frame complete, for the interpreter to go on at `pc`. */
void gen_hand_back(Gen *g, uint32_t pc, FrameStatus status);
double gen_jump_probability(const Gen *g);

/* unwind.c */

/* Emits an instruction that runs PHP code. Call gen_after_call once the slots show what it left. */
Instr *emit_call(Gen *g, IrOp op, Type type, Extra extra, Instr *const *args, uint32_t count);
/* The same for a helper. Only gen_after_call notices if it threw. */
Instr *emit_running_helper(Gen *g, HelperId helper, Type type, Instr *const *args, uint32_t count);
/* Deals with an exception that such an instruction, or a builtin, may have left pending. */
void gen_after_call(Gen *g, const Instr *call);
void gen_guard_no_exception(Gen *g);
void gen_unwind(Gen *g);
/* Makes the caller current, if any, and releases the slots of the frame that it left, but for the result. */
void gen_leave_frame(Gen *g);
/* Drops that frame's slots, once the result has been taken. */
void gen_drop_slots(Gen *g, const GenFrame *left);
/* After a path has left frames and ended: goes back to generating the rest of this one. */
void gen_return_to_frame(Gen *g, GenFrame *frame);
/* Returns this from the unit. */
void emit_return(Gen *g, Instr *value);

/* names.c */

/* Guards that the name means what it last did, and gives that; NULL if it never had a meaning. */
const void *gen_meaning(Gen *g, const Name *name);
void gen_guard_undefined(Gen *g, const Name *name);
Instr *gen_load_cell(Gen *g, CellOffset cell);
/* Whether a cell that holds a pointer, or one that holds a Value, has been filled. */
Instr *gen_cell_is_set(Gen *g, CellOffset cell);
Instr *gen_cell_has_value(Gen *g, CellOffset cell);
/*
 * Each request loads classes and evaluates their constants anew. Where the profile saw this site do
 * that, calls the helper unless it is done; elsewhere the guards that follow are enough.
 * It may run PHP code, so no value may be in hand.
 */
void gen_prepare(Gen *g, Instr *is_ready, HelperId helper, const void *first, const void *second);
/* As gen_meaning, for a call that may fall back on the global function. */
Func *gen_function_named(Gen *g, const NameRef *ref);
/* The class of an operand whose mode is a ClassRef, guarded; or NULL. */
const Class *gen_class_operand(Gen *g, ClassRef kind, unsigned position);
/* For `static` or a value: the class's POINTER, whichever it is; or NULL. */
Instr *gen_varying_class(Gen *g, ClassRef kind, unsigned position);
/* The called class's POINTER, or NULL. */
Instr *gen_called_class(Gen *g);
/* Guards that the value has a declared type, perhaps coercing it. NULL if it needs the slow path. */
Instr *gen_check_hint(Gen *g, Instr *value, const TypeHint *hint, const Class *self,
                      const ValueProfile *seen);
/* What passed a type declared in `self`. */
Type gen_hint_type(const TypeHint *hint, const Class *self);

/* ops/: each generates the current instruction, or gives false to leave it to the slow path. */

typedef bool OpGenerator(Gen *g);

OpGenerator gen_move, gen_free, gen_assign, gen_unset, gen_isset, gen_check_this, gen_make_ref, gen_bind_ref,
    gen_unbox, gen_capture, gen_fetch_global, gen_bind_global, gen_bind_static, gen_get_constant;
OpGenerator gen_binary, gen_unary, gen_cast, gen_assign_op, gen_inc_dec, gen_concat_many;
OpGenerator gen_compare, gen_spaceship, gen_truth_test, gen_bool_xor, gen_is_type, gen_instance_of,
    gen_jump_if_set, gen_switch;
OpGenerator gen_new_array, gen_get_dim, gen_write_dim, gen_unset_dim, gen_iter_init, gen_iter_next,
    gen_iter_free;
OpGenerator gen_get_prop, gen_write_prop, gen_get_static, gen_write_static, gen_fetch_class,
    gen_class_constant, gen_class_name;
OpGenerator gen_init_function, gen_init_method, gen_init_static_method, gen_init_callable, gen_new,
    gen_new_closure, gen_clone, gen_clone_with;
OpGenerator gen_send_variable, gen_send_result, gen_jump_if_by_ref, gen_call;
OpGenerator gen_check_param, gen_jump_if_passed, gen_check_return, gen_return;

OpGenerator gen_echo, gen_begin_silence, gen_end_silence, gen_skip_assert;
OpGenerator gen_empty_array, gen_add_element, gen_add_spread, gen_call_with_names;
OpGenerator gen_yield, gen_resume_generator, gen_iter_next_ref, gen_spread_arguments, gen_call_with_array;

/* What the ops share. */

/* Finishes a test: branches on it if the instruction is a jump, and otherwise makes it the result. */
void gen_finish_test(Gen *g, Instr *condition);
/* Finishes with whether the value is true, or false if `negated`. */
void gen_finish_truth(Gen *g, Instr *value, const ValueProfile *seen, bool negated);
/* Finishes isset or empty of a value that may be UNDEF. */
void gen_finish_isset(Gen *g, Instr *value);
/* Finishes a read that gives null for a value that is UNDEF. */
void gen_finish_quietly(Gen *g, Held value);
/* `place op= d`, or `++place` and its kin; the result must fit `hint`, if given. */
bool gen_update(Gen *g, Place place, bool is_inc_dec, const TypeHint *hint);
/* The same for a variable or property that may hold a reference. */
bool gen_update_variable(Gen *g, Place place, const ValueProfile *seen, bool is_inc_dec,
                         const TypeHint *hint);
/* Makes the place hold a reference, and gives that. */
Held gen_box(Gen *g, Place place, const ValueProfile *seen);
void gen_finish_with_ref(Gen *g, Held ref);
/* Of two numbers with one tag each. */
Instr *gen_power(Gen *g, Instr *base, Instr *exponent);
/* Guards the divisor. */
Instr *gen_int_quotient(Gen *g, Instr *left, Instr *right);
/* Finishes with a PLACE for the next step of a write. */
void gen_finish_with_place(Gen *g, Place place);
/* Finishes with whether the array has the key, which is an INT or a STRING. */
void gen_finish_key_exists(Gen *g, Instr *array, Instr *key);
void gen_prologue(Gen *g);
/* Ends a path of the prologue. */
void gen_start_body(Gen *g);
/* Fills the innermost frame's slots but for the arguments, which the first `argc` parameters hold. */
void gen_bind_frame(Gen *g, Held context, uint32_t argc);
/* Tells the innermost frame that its caller discards the result. */
void gen_note_discard(Gen *g);
/* Gathers those of `argc` arguments that no parameter takes, which start at this slot. */
void gen_bind_surplus(Gen *g, GenSlot first, uint32_t argc);
/* A packed list or record of the values in these slots, which it empties. */
Instr *gen_gather(Gen *g, GenSlot first, uint32_t count, const Shape *shape);
bool gen_can_gather(uint32_t count);
/* Adds an element, which is garbage, to a list or, given the shape that it then has, to a record. */
Place gen_extend(Gen *g, Place base, const Shape *shape);
/* Of a list or a record. */
Place gen_vector_element(Gen *g, Held array, Instr *index);
/* These guard that the element is there: the first, by a literal name, to read it, the second to write it. */
Place gen_named_element(Gen *g, Held array, Instr *name, Type likely);
Place gen_existing_element(Gen *g, Place base, Instr *key, Type likely);
/* The arrays that are likely here: what is known, narrowed by what was seen. */
Type gen_likely_array(const Instr *array, const ValueProfile *seen);
MemoryData gen_property_memory(uint32_t slot);
/* All that its slot or cell can hold. */
Type gen_stored_type(const Property *property);
Instr *gen_byte_string(Gen *g, Instr *byte);
Instr *gen_name_of_class(Gen *g, Instr *cls);
/* The value as that type, where that raises nothing; otherwise NULL. It has one tag, and another. */
Instr *gen_convert(Gen *g, Instr *value, ValueType to);
/* With a count of its own. */
Instr *gen_scalar_to_string(Gen *g, Instr *scalar);
/* A NaN is the one scalar that warns when it becomes a bool, a string or an array. */
void gen_guard_not_nan(Gen *g, Instr *scalar);
/* These finish the instruction, whose operands are scalars. */
void gen_concat(Gen *g, Held left, Held right);
void gen_append(Gen *g, Place place, Held tail);
/* Of a string that is known to be one byte. */
Instr *gen_digit_value(Gen *g, Instr *string, Instr **is_digit);
/* A number as an INT, having guarded that nothing is lost. */
Instr *gen_whole_number(Gen *g, Instr *number);
/* Whether the value may need coercion to suit the hint, and gen_coerce can do it. */
bool gen_can_coerce(const Instr *value, const TypeHint *hint);
/* Guards that it raises nothing. The result has a count of its own. */
Instr *gen_coerce(Gen *g, Instr *value, const TypeHint *hint);
/* Both, for the value in a slot. */
void gen_coerce_argument(Gen *g, GenSlot slot, const TypeHint *hint);
Instr *gen_as_float(Gen *g, Instr *number);
/* The class, or the nearest ancestor of the classes, that a member's site saw and that `object` can have. */
const Class *gen_seen_receiver(const Gen *g, const Instr *object, bool *is_exact);
/* The POINTER in a callee's pair. */
Instr *gen_callee(Gen *g, GenSlot pair);
void gen_guard_callee_lacks(Gen *g, Instr *func, uint32_t flags);
/* A method that the callee overrides, and that so shows how it takes this many arguments; or NULL. */
const Func *gen_signature(const Gen *g, Instr *callee, uint32_t argc);
Type gen_result_type(const Func *callee);
void gen_finish_intrinsic(Gen *g, Held result);
/* Releases the callee's pair and arguments, and stores the result that LOOSE_RESULT holds. */
void gen_finish_call(Gen *g);
void gen_finish_with_callee(Gen *g, Instr *func, Held context);

/* A call of a method that no CALL makes. The first loose slots hold its arguments. */
typedef struct ImplicitCall {
    Func *method;
    Held receiver; /* borrowed from operand b */
    uint32_t argc;
    Sequel *sequel;
    MagicGuard guard;
} ImplicitCall;

void gen_implicit_call(Gen *g, ImplicitCall call);
bool gen_will_inline(Gen *g, ImplicitCall call);
/* For a sequel: whether the result is true, which it releases. */
Instr *gen_take_truth_of_result(Gen *g);
/* These generate the instruction if it means such a call, on the one class that its site has seen. */
bool gen_property_method(Gen *g, Held object);
bool gen_offset_method(Gen *g, const Class *cls, Held object, Held value);
bool gen_to_string_method(Gen *g, Held object);
/* ITER_NEXT, where the loop's slot is known to hold an object. */
void gen_step_iterator(Gen *g);
/* GET_DIM, SET_DIM or PLACE_DIM of an object. False if it needs the slow path. */
bool gen_object_dim(Gen *g, Held object);
bool gen_builtin_call(Gen *g, Func *builtin);
bool gen_intrinsic(Gen *g, const Func *builtin);
/* Argument i of the current CALL, guarded to what it was seen to be. */
Instr *gen_argument(Gen *g, uint32_t i);
/* A new MemberCache for the current instruction; `name` is NULL if it is computed. */
Instr *gen_member_cache(Gen *g, String *name, MemberUse use);
/* The guarded answer of such a cache for an object, or, for a static method, for the POINTER to a class. */
Instr *gen_look_up_member(Gen *g, Instr *subject, String *name, MemberUse use);
