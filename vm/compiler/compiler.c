#include "vm/compiler/compiler.h"

#include "vm/array/array.h"
#include "vm/compiler/names.h"
#include "vm/compiler/stmt/stmt.h"
#include "vm/syntax/parser.h"

typedef struct OwnedUnit {
    Unit unit;
    Arena arena;
    StringHolder strings;
} OwnedUnit;

static int64_t find_halt_offset(StmtList statements)
{
    bool halts = statements.count && vec_last(&statements)->kind == STMT_HALT_COMPILER;
    return halts ? (int64_t)vec_last(&statements)->halt_offset : -1;
}

static const ClassDecl *find_sole_class(const Compiler *c, const FuncDecl *main)
{
    bool only_declares = main->code_length == 2 && main->code[0].opcode == OP_DECLARE_CLASS &&
                         c->classes.count == 1 && !c->functions.count && !c->diagnostics.count;
    Operand result = main->code[main->code_length - 1].b;
    Value returned =
        operand_kind(result) == OPERAND_CONSTANT ? main->constants[operand_index(result)] : value_null();
    return only_declares && returned.type == TYPE_INT && returned.integer == 1 ? c->classes.items[0] : NULL;
}

static void compile_main(Compiler *c, uint32_t end_line)
{
    c->line = 1;
    c->unit->halt_offset = find_halt_offset(c->statements);
    names_reset(c);
    FuncDecl *decl = function_enter(c, NULL, FUNC_TOP_LEVEL | FUNC_DYNAMIC_VARS);
    c->fn->body = c->statements;
    compile_top_statements(c, c->statements);
    decl->last_line = c->line = end_line;
    Value result = c->input->mode == SOURCE_EVAL ? value_null() : value_int(1);
    emit(c, (Insn){OP_RETURN, .b = constant(c, result)});
    emit_finish(c);

    Unit *unit = c->unit;
    unit->main = decl;
    unit->functions = unit_copy_vec(c, &c->functions);
    unit->function_count = c->functions.count;
    unit->classes = unit_copy_vec(c, &c->classes);
    unit->class_count = c->classes.count;
    unit->sole_class = find_sole_class(c, decl);
}

static void take_syntax_error(Compiler *c, SyntaxDiagnostic error)
{
    c->result.failure = error.kind == SYNTAX_PARSE_ERROR     ? COMPILE_PARSE_ERROR
                        : error.kind == SYNTAX_COMPILE_ERROR ? COMPILE_THROWN_ERROR
                                                             : COMPILE_FATAL_ERROR;
    c->result.message = intern(c, span_of(error.message));
    c->result.line = error.line;
}

static NOINLINE void parse_and_compile(Compiler *c)
{
    bool is_eval = c->input->mode == SOURCE_EVAL;
    ParseOptions options = {is_eval, !is_eval, c->input->short_open_tag, c->input->is_recoded};
    ParseResult parsed = parse_source(&c->scratch, c->input->text, options);
    vec_each(warning, &parsed.warnings) {
        c->line = warning->line;
        compile_diagnostic(c, warning->kind == SYNTAX_DEPRECATION ? E_DEPRECATED : E_COMPILE_WARNING, "%s",
                           warning->message);
    }
    c->statements = parsed.statements;
    if (!parsed.ok)
        take_syntax_error(c, parsed.error);
    else if (setjmp(c->on_error) == 0)
        compile_main(c, parsed.end_line);
}

static void compiler_free(Compiler *c)
{
    while (c->fn)
        function_leave(c);
    vec_each(folded, &c->folded)
        value_release(folded->value);
    vec_each(map, &c->maps)
        map_free(*map);
    for (int kind = 0; kind < NAME_KIND_COUNT; kind++)
        map_free(&c->name_refs[kind]);
    map_free(&c->closures);
    arena_free(&c->scratch);
}

CompileResult compile_source(const CompileInput *input)
{
    OwnedUnit *owned = checked_calloc(1, sizeof(OwnedUnit));
    Unit *unit = &owned->unit;
    unit->path = string_hold(&owned->strings, input->path);
    unit->content_hash = hash_bytes(input->text);
    unit->halt_offset = -1;

    Compiler c = {.input = input,
                  .unit = unit,
                  .unit_arena = &owned->arena,
                  .strings = &owned->strings,
                  .result.unit = unit};
    parse_and_compile(&c);
    unit->diagnostics = unit_copy_vec(&c, &c.diagnostics);
    unit->diagnostic_count = c.diagnostics.count;
    compiler_free(&c);
    return c.result;
}

size_t unit_size(const Unit *unit)
{
    return sizeof(OwnedUnit) + CONTAINER_OF(unit, OwnedUnit, unit)->arena.reserved_bytes;
}

bool unit_is_self_contained(const Unit *unit)
{
    const FuncDecl *main = unit->main;
    bool is_contained = !unit->function_count && !main->static_count;
    for (const Insn *insn = main->code; insn < main->code + main->code_length; insn++)
        is_contained &= insn->opcode != OP_DECLARE_CLASS && insn->opcode != OP_DECLARE_FUNCTION &&
                        insn->opcode != OP_DECLARE_CONSTANT && insn->opcode != OP_NEW_CLOSURE;
    for (uint32_t i = 0; i < main->constant_count; i++)
        is_contained &= main->constants[i].type != TYPE_ARRAY || !main->constants[i].array->count;
    return is_contained;
}

void unit_free(Unit *unit)
{
    OwnedUnit *owned = CONTAINER_OF(unit, OwnedUnit, unit);
    string_holder_release(&owned->strings);
    arena_free(&owned->arena);
    free(owned);
}
