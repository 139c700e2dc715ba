/*
 * Reads HHIR back from the text that print.c writes, a line at a time. A value must be defined before
 * it is used; a block may be named before it begins. Whether the unit is well formed is for the
 * checker to say. The text shows only a state's innermost frame, which comes back without callers.
 */
#include "base/chars.h"
#include "hhir/ir/ir.h"

#include <stdlib.h>

typedef struct Parser {
    IrUnit *unit;
    const TypeNames *names;
    Text *problem;
    Map values, blocks, frames; /* by name */
    Block *block;               /* the one being filled */
    Map begun;                  /* the blocks that have had their first line */
    const char *at;             /* the rest of the line */
    uint32_t line;
} Parser;

static bool fail(Parser *parser, const char *what, Span word)
{
    text_printf(parser->problem, "line %u: %s \"%.*s\"\n", parser->line, what, SPAN_ARGS(word));
    return false;
}

static bool accept(Parser *parser, const char *text)
{
    parser->at += strspn(parser->at, " ");
    bool is_there = strncmp(parser->at, text, strlen(text)) == 0;
    parser->at += is_there ? strlen(text) : 0;
    return is_there;
}

static bool expect(Parser *parser, const char *text)
{
    if (accept(parser, text))
        return true;
    text_printf(parser->problem, "line %u: expected \"%s\" before \"%s\"\n", parser->line, text, parser->at);
    return false;
}

static Span take_until(Parser *parser, const char *stops)
{
    parser->at += strspn(parser->at, " ");
    Span word = {parser->at, strcspn(parser->at, stops)};
    parser->at += word.length;
    return word;
}

/* Whether a name such as t3 or B1 comes next. */
static bool sees_name(Parser *parser, char letter)
{
    parser->at += strspn(parser->at, " ");
    return parser->at[0] == letter && char_is_digit(parser->at[1]);
}

static bool parse_number(Parser *parser, uint64_t *number)
{
    char *end;
    parser->at += strspn(parser->at, " ");
    if (!char_is_digit(*parser->at))
        return fail(parser, "expected a number before", span_of(parser->at));
    *number = strtoull(parser->at, &end, 10);
    parser->at = end;
    return true;
}

static bool parse_type(Parser *parser, Type *type)
{
    Span text = take_until(parser, " ,)}");
    return type_parse(text, parser->names, type) || fail(parser, "cannot read the type", text);
}

static bool parse_value(Parser *parser, Instr **value)
{
    if (sees_name(parser, 't')) {
        Span name = take_until(parser, " ,}");
        *value = map_get_text(&parser->values, name);
        return *value || fail(parser, "no earlier line defines", name);
    }
    Type type;
    const char *start = parser->at;
    if (!parse_type(parser, &type))
        return false;
    if (!type_has_one_value(type))
        return fail(parser, "an operand needs one value, unlike", (Span){start, parser->at - start});
    *value = ir_const(parser->unit, type);
    return true;
}

static bool parse_definition(Parser *parser, Span *name, Type *type)
{
    if (!sees_name(parser, 't'))
        return fail(parser, "expected a value's name before", span_of(parser->at));
    *name = take_until(parser, ": ");
    if (map_get_text(&parser->values, *name))
        return fail(parser, "a second definition of", *name);
    return expect(parser, ":") && parse_type(parser, type);
}

/* The first block to be named is the entry. */
static Block *block_named(Parser *parser, Span name)
{
    Block *block = map_get_text(&parser->blocks, name);
    if (!block) {
        block = parser->blocks.count ? ir_block(parser->unit, 1, false) : parser->unit->entry;
        map_set_text(&parser->blocks, name, block);
    }
    return block;
}

static bool parse_params(Parser *parser)
{
    do {
        Span name;
        Type type;
        if (!parse_definition(parser, &name, &type))
            return false;
        map_set_text(&parser->values, name, ir_param(parser->unit, parser->block, type));
    } while (accept(parser, ","));
    return expect(parser, ")");
}

static bool parse_block_start(Parser *parser)
{
    Span name = take_until(parser, " (:");
    if (map_get_text(&parser->begun, name))
        return fail(parser, "a second definition of", name);
    parser->block = block_named(parser, name);
    map_set_text(&parser->begun, name, parser->block);
    if (accept(parser, "(") && !parse_params(parser))
        return false;
    if (accept(parser, "weight") && !parse_number(parser, &parser->block->weight))
        return false;
    parser->block->is_cold = accept(parser, "cold");
    return expect(parser, ":");
}

static bool parse_targets(Parser *parser)
{
    do {
        if (!sees_name(parser, 'B'))
            return fail(parser, "expected a block's name before", span_of(parser->at));
        Block *target = block_named(parser, take_until(parser, " ,"));
        vec_push(parser->unit->arena, &parser->block->targets, target);
    } while (accept(parser, ","));
    return true;
}

static bool parse_frame(Parser *parser, FrameState *state)
{
    Span name = take_until(parser, "@");
    state->frame = name.length ? map_get_text(&parser->frames, name) : NULL;
    if (name.length && !state->frame) {
        InlineFrameData *frame = arena_new(parser->unit->arena, InlineFrameData);
        frame->func = parser->names && parser->names->find_func ? parser->names->find_func(name) : NULL;
        if (!frame->func)
            return fail(parser, "there is no function", name);
        map_set_text(&parser->frames, name, frame);
        state->frame = frame;
    }
    uint64_t pc;
    if (!expect(parser, "@") || !parse_number(parser, &pc))
        return false;
    state->pc.index = (uint32_t)pc;
    return true;
}

static bool parse_entry(Parser *parser, StateEntry *entry)
{
    uint64_t slot;
    if (!parse_number(parser, &slot) || !expect(parser, "="))
        return false;
    entry->slot.index = (uint32_t)slot;
    entry->hold = accept(parser, "home") ? HOLD_HOME : accept(parser, "&") ? HOLD_BORROWED : HOLD_OWNED;
    parser->unit->home_count = MAX(parser->unit->home_count, entry->slot.index + 1);
    return entry->hold == HOLD_HOME || parse_value(parser, &entry->value);
}

static bool parse_state(Parser *parser, FrameState *state)
{
    Span reason = take_until(parser, " ");
    while (state->reason < EXIT_REASON_COUNT &&
           !span_equal(reason, span_of(exit_reason_names[state->reason])))
        state->reason++;
    if (state->reason == EXIT_REASON_COUNT)
        return fail(parser, "there is no reason to exit named", reason);
    if (!parse_frame(parser, state))
        return false;
    VEC(StateEntry) entries = {0};
    while (!accept(parser, "}")) {
        StateEntry entry = {0};
        if (!parse_entry(parser, &entry))
            return false;
        vec_push(parser->unit->arena, &entries, entry);
    }
    state->entries = entries.items;
    state->entry_count = entries.count;
    return true;
}

static bool parse_op(Parser *parser, IrOp *op, Extra *extra)
{
    Span name = take_until(parser, " <");
    for (*op = 0; *op < IR_OP_COUNT && !span_equal(name, span_of(instr_info[*op].name));)
        ++*op;
    if (*op == IR_OP_COUNT || *op == IR_CONST || *op == IR_PARAM)
        return fail(parser, "there is no instruction", name);
    *extra = NO_EXTRA;
    if (instr_info[*op].extra == EXTRA_No)
        return true;
    if (!expect(parser, "<"))
        return false;
    Span text = take_until(parser, ">");
    if (!extra_parse(parser->unit->arena, instr_info[*op].extra, text, parser->names, extra))
        return fail(parser, "cannot read the extra data", text);
    return expect(parser, ">");
}

/* Everything up to the targets. NULL if it cannot be read. */
static Instr *parse_operation(Parser *parser, Type type)
{
    IrOp op;
    Extra extra;
    if (!parse_op(parser, &op, &extra))
        return NULL;
    VEC(Instr *) args = {0};
    bool has_more = sees_name(parser, 't') || (*parser->at >= 'A' && *parser->at <= 'Z');
    for (; has_more; has_more = accept(parser, ",")) {
        Instr *value;
        if (!parse_value(parser, &value))
            return NULL;
        vec_push(parser->unit->arena, &args, value);
    }
    return ir_instr(parser->unit, op, type, extra, args.items, args.count);
}

static bool parse_instr(Parser *parser)
{
    Span name = {0}, whole = span_of(parser->at);
    Type type = type_of(0);
    if (!parser->block)
        return fail(parser, "no block has begun before", whole);
    if (sees_name(parser, 't') && !(parse_definition(parser, &name, &type) && expect(parser, "=")))
        return false;
    Instr *instr = parse_operation(parser, type);
    if (!instr)
        return false;
    if (!type_equal(instr->type, type))
        return fail(parser, "the table gives another result for", whole);
    if (name.length)
        map_set_text(&parser->values, name, instr);
    ir_append(parser->block, instr);
    if (instr_is(instr, INSTR_TERMINATES) && accept(parser, "->") && !parse_targets(parser))
        return false;
    if (accept(parser, "{")) {
        instr->state = arena_new(parser->unit->arena, FrameState);
        if (!parse_state(parser, instr->state))
            return false;
    }
    instr->exits_on_throw = accept(parser, "exits");
    return true;
}

static bool parse_line(Parser *parser)
{
    bool starts_block = sees_name(parser, 'B');
    if (*parser->at && !(starts_block ? parse_block_start(parser) : parse_instr(parser)))
        return false;
    Span rest = take_until(parser, "");
    return !rest.length || fail(parser, "expected the line to end before", rest);
}

static bool all_blocks_have_begun(Parser *parser)
{
    map_each(entry, &parser->blocks) {
        if (!map_get_text(&parser->begun, entry->text))
            return fail(parser, "the text ends without the block", entry->text);
    }
    return parser->block || fail(parser, "the text ends without the block", span_of("B0"));
}

IrUnit *ir_parse(Arena *arena, Span text, const TypeNames *names, Text *problem)
{
    Parser parser = {ir_unit_new(arena), names, problem};
    char *rest = (char *)arena_copy_span(arena, text).data;
    bool is_valid = true;
    while (is_valid && rest && *rest) {
        parser.at = strsep(&rest, "\n");
        parser.line++;
        is_valid = parse_line(&parser);
    }
    is_valid = is_valid && all_blocks_have_begun(&parser);
    map_free(&parser.values);
    map_free(&parser.blocks);
    map_free(&parser.frames);
    map_free(&parser.begun);
    if (!is_valid)
        ir_unit_free(parser.unit);
    return is_valid ? parser.unit : NULL;
}
