#include "vm/bytecode/print.h"

#include "vm/array/array.h"
#include "vm/object/class.h"
#include "vm/value/number.h"

#include <inttypes.h>

enum { LONGEST_STRING_SHOWN = 40 };

/* What a POINTER constant points at, which follows from the operand that names it. */
typedef enum PointerKind {
    POINTS_AT_NAME,
    POINTS_AT_FUNC,
    POINTS_AT_CLASS,
    POINTS_AT_SHAPE,
    POINTS_AT_ATTRIBUTES,
} PointerKind;

static PointerKind pointer_kind(const Insn *insn, unsigned position)
{
    switch (insn->opcode) {
    case OP_DECLARE_FUNCTION:
    case OP_NEW_CLOSURE: return POINTS_AT_FUNC;
    case OP_DECLARE_CLASS: return POINTS_AT_CLASS;
    case OP_NEW_RECORD: return POINTS_AT_SHAPE;
    case OP_DECLARE_CONSTANT: return position == 1 ? POINTS_AT_NAME : POINTS_AT_ATTRIBUTES;
    default: return POINTS_AT_NAME;
    }
}

static void print_string(Text *out, const String *string)
{
    text_append_char(out, '"');
    for (uint32_t i = 0; i < MIN(string->length, LONGEST_STRING_SHOWN); i++) {
        unsigned char byte = (unsigned char)string->data[i];
        if (byte == '\n')
            text_append(out, SPAN("\\n"));
        else if (byte < ' ' || byte > '~' || byte == '"')
            text_printf(out, "\\x%02x", byte);
        else
            text_append_char(out, (char)byte);
    }
    text_append(out, string->length > LONGEST_STRING_SHOWN ? SPAN("\"...") : SPAN("\""));
}

static void print_pointer(Text *out, const void *pointer, PointerKind kind)
{
    switch (kind) {
    case POINTS_AT_NAME: text_printf(out, "%s", ((const NameRef *)pointer)->written->data); break;
    case POINTS_AT_FUNC: text_printf(out, "%s", ((const FuncDecl *)pointer)->name->data); break;
    case POINTS_AT_CLASS: text_printf(out, "%s", ((const ClassDecl *)pointer)->name.written->data); break;
    case POINTS_AT_ATTRIBUTES: text_append(out, SPAN("#[...]")); break;
    case POINTS_AT_SHAPE: {
        const Shape *shape = pointer;
        for (uint32_t i = 0; i < shape->count; i++)
            text_printf(out, "%s%s", i ? " " : "{", shape->keys[i]->data);
        text_append_char(out, '}');
        break;
    }
    }
}

static void print_constant(Text *out, Value value, PointerKind kind)
{
    char buffer[FLOAT_TEXT_SIZE];
    switch (value.type) {
    case TYPE_BOOL: text_append(out, value.integer ? SPAN("true") : SPAN("false")); break;
    case TYPE_INT: text_printf(out, "%" PRId64, value.integer); break;
    case TYPE_FLOAT:
        text_append(out, format_float(buffer, value.real, PRECISION_SHORTEST));
        text_append_char(out, 'f');
        break;
    case TYPE_STRING: print_string(out, value.string); break;
    case TYPE_ARRAY: text_printf(out, "array(%u)", array_count(value.array)); break;
    case TYPE_POINTER: print_pointer(out, value.pointer, kind); break;
    default: text_append(out, SPAN("null"));
    }
}

static void print_slot(Text *out, const FuncDecl *decl, Slot slot)
{
    if (slot >= decl->first_temp)
        text_printf(out, "t%u", slot - decl->first_temp);
    else if (slot == SLOT_CONTEXT)
        text_append(out, SPAN("$this"));
    else if (decl->slot_names[slot])
        text_printf(out, "$%s", decl->slot_names[slot]->data);
    else
        text_printf(out, "slot%u", slot);
}

static void print_operand(Text *out, const FuncDecl *decl, const Insn *insn, unsigned position)
{
    Operand operand = insn_operand(insn, position);
    if (opcode_info[insn->opcode].roles[position] == ROLE_IMM) {
        text_printf(out, "#%u", operand);
    } else if (operand_kind(operand) == OPERAND_NONE) {
        text_append_char(out, '_');
    } else if (operand_kind(operand) == OPERAND_CONSTANT) {
        print_constant(out, decl->constants[operand_index(operand)], pointer_kind(insn, position));
    } else {
        print_slot(out, decl, operand_index(operand));
        if (operand_kind(operand) == OPERAND_CONSUMED)
            text_append_char(out, '!');
    }
}

/* NULL where the mode is a plain number. */
static const char *mode_name(const Insn *insn)
{
    static const char *const relations[] = {"===", "==", "<", "<="};
    static const char *const steps[] = {"pre++", "pre--", "post++", "post--"};
    static const char *const accesses[] = {"read", "quiet", "list", "write", "update", "unset"};
    static const char *const classes[] = {"named", "self", "parent", "static", "dynamic"};
    static const char *const calls[] = {"value", "keep_ref", "construct", "discard"};
    unsigned mode = insn->mode & ~MODE_NEGATED;
    switch (insn->opcode) {
    case OP_COMPARE:
    case OP_JUMP_COMPARE: return relations[mode];
    case OP_ASSIGN_OP:
    case OP_SET_DIM_OP:
    case OP_SET_PROP_OP:
    case OP_SET_STATIC_OP: return opcode_info[mode].name;
    case OP_INC_DEC:
    case OP_INC_DEC_PROP:
    case OP_INC_DEC_STATIC: return steps[mode];
    case OP_FETCH_VAR:
    case OP_FETCH_GLOBAL:
    case OP_GET_DIM:
    case OP_PLACE_DIM:
    case OP_GET_PROP:
    case OP_PLACE_PROP:
    case OP_GET_STATIC:
    case OP_PLACE_STATIC: return mode ? accesses[mode] : NULL;
    case OP_INSTANCE_OF:
    case OP_FETCH_CLASS:
    case OP_CLASS_NAME:
    case OP_CLASS_CONSTANT:
    case OP_INIT_STATIC_METHOD:
    case OP_NEW: return mode ? classes[mode] : NULL;
    case OP_INIT_CALLABLE: return mode ? "callback" : NULL;
    case OP_CALL:
    case OP_CALL_WITH_NAMES:
    case OP_CALL_WITH_ARRAY: return mode ? calls[mode] : NULL;
    default: return NULL;
    }
}

void print_insn(Text *out, const FuncDecl *decl, const Insn *insn)
{
    const OpcodeInfo *info = &opcode_info[insn->opcode];
    text_printf(out, "%s%s", info->name, insn->mode & MODE_NEGATED ? " not" : "");
    const char *mode = mode_name(insn);
    if (mode)
        text_printf(out, " (%s)", mode);
    else if (insn->mode & ~MODE_NEGATED)
        text_printf(out, " (%u)", insn->mode & ~MODE_NEGATED);

    const char *separator = " ";
    for (unsigned position = 0; position < OPERANDS_PER_INSN; position++) {
        bool is_discard_slot = insn->opcode == OP_RETURN && position == 2; /* it would only be noise */
        if (info->roles[position] == ROLE_NO || is_discard_slot)
            continue;
        text_append(out, span_of(separator));
        print_operand(out, decl, insn, position);
        separator = ", ";
    }
    if (info->x_role == ROLE_TARGET)
        text_printf(out, " -> %td", insn - decl->code + insn->x);
}

void func_show(const Func *func, Text *out)
{
    if (func->scope)
        text_printf(out, "%s::", func->scope->name->data);
    if (func->decl->flags & FUNC_CLOSURE)
        text_printf(out, "{closure:%u}", func->decl->first_line);
    else
        text_printf(out, "%s", func->name ? func->name->data : "{main}");
}

void print_func(Text *out, const FuncDecl *decl)
{
    text_printf(out, "function %s (%u slots)\n", decl->name ? decl->name->data : "{main}", decl->slot_count);
    for (uint32_t i = 0; i < decl->code_length; i++) {
        text_printf(out, "%5u  line %-4u ", i, decl->lines[i]);
        print_insn(out, decl, &decl->code[i]);
        text_append_char(out, '\n');
    }
    for (uint32_t i = 0; i < decl->handler_count; i++) {
        const Handler *handler = &decl->handlers[i];
        text_printf(out, "  on a throw in [%u, %u): ", handler->start, handler->end);
        print_slot(out, decl, handler->slot);
        text_printf(out, " -> %u\n", handler->target);
    }
}
