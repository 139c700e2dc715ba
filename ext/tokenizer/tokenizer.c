/* token_get_all and PhpToken, over the engine's own lexer. */
#include "ext/tokenizer/tokenizer.stub.h"

#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/object/property.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/syntax/lexer/lexer.h"
#include "vm/syntax/parser.h"

enum { TOKEN_PARSE = 1 };

typedef enum TokenSlot { SLOT_ID, SLOT_TEXT, SLOT_LINE, SLOT_POSITION, TOKEN_SLOT_COUNT } TokenSlot;

enum { SHARED_TEXT_COUNT = 512, LONGEST_SHARED_TEXT = 32 };

typedef struct Tokenizer {
    Span source;
    Class *token_class; /* NULL to give arrays and strings */
    Array *tokens;
    const char **keywords_as_names; /* those still ahead, with TOKEN_PARSE */
    uint32_t keywords_left;
    /* Source repeats its names and indentation, so short texts are shared. The tokens own them. */
    String *recent_texts[SHARED_TEXT_COUNT];
} Tokenizer;

ALWAYS_INLINE String *token_text(Tokenizer *tokenizer, Span text)
{
    if (text.length == 1)
        return string_of_byte((unsigned char)text.data[0]);
    if (text.length == 0 || text.length > LONGEST_SHARED_TEXT)
        return string_new(text);
    const unsigned char *bytes = (const unsigned char *)text.data;
    size_t hash = text.length * 97 + bytes[1] * 31U + bytes[text.length / 2] * 7U + bytes[text.length - 1];
    String **recent = &tokenizer->recent_texts[hash % SHARED_TEXT_COUNT];
    if (*recent && string_equal_span(*recent, text))
        return string_retain(*recent);
    return *recent = string_new(text);
}

ALWAYS_INLINE Value token_as_array(const Token *token, String *text)
{
    if (token->kind < T_FIRST)
        return value_string(text);
    Array *entry = array_new(3);
    array_push_reserved(entry, value_int(token->kind));
    array_push_reserved(entry, value_string(text));
    array_push_reserved(entry, value_int(token->line));
    return value_array(entry);
}

/* The class is known to be instantiable and initialized. */
ALWAYS_INLINE Value token_as_object(const Tokenizer *tokenizer, const Token *token, String *text)
{
    Object *object = object_new(tokenizer->token_class);
    place_replace(&object->properties[SLOT_ID], value_int(token->kind));
    place_replace(&object->properties[SLOT_TEXT], value_string(text));
    place_replace(&object->properties[SLOT_LINE], value_int(token->line));
    place_replace(&object->properties[SLOT_POSITION], value_int(token->text.data - tokenizer->source.data));
    return value_object(object);
}

ALWAYS_INLINE void add_token(Tokenizer *tokenizer, const Token *token)
{
    String *text = token_text(tokenizer, token->text);
    array_append(&tokenizer->tokens, tokenizer->token_class ? token_as_object(tokenizer, token, text)
                                                            : token_as_array(token, text));
}

static bool is_ignorable(int64_t kind)
{
    return kind == T_WHITESPACE || kind == T_COMMENT || kind == T_DOC_COMMENT || kind == T_OPEN_TAG;
}

/* After __halt_compiler come three more tokens, and then only data. */
static void add_halted_rest(Tokenizer *tokenizer, Lexer *lexer)
{
    Token token;
    for (int wanted = 3; wanted; wanted -= !is_ignorable(token.kind)) {
        lexer_next(lexer, &token);
        if (token.kind == T_END)
            return;
        add_token(tokenizer, &token);
    }
    Span rest = {lexer->cursor, (size_t)(lexer->end - lexer->cursor)};
    if (rest.length)
        add_token(tokenizer, &(Token){T_INLINE_HTML, token.line, rest});
}

static void add_all_tokens(Tokenizer *tokenizer, Lexer *lexer)
{
    for (Token token; lexer_next(lexer, &token), token.kind != T_END;) {
        if (UNLIKELY(tokenizer->keywords_left) && *tokenizer->keywords_as_names == token.text.data) {
            token.kind = T_STRING;
            tokenizer->keywords_as_names++;
            tokenizer->keywords_left--;
        }
        add_token(tokenizer, &token);
        if (UNLIKELY(token.kind == T_HALT_COMPILER)) {
            add_halted_rest(tokenizer, lexer);
            return;
        }
    }
}

/* What lies outside the heap while tokens are made, which running out of memory must not leak. */
typedef struct Scratch {
    Lexer lexer;
    Arena arena;
} Scratch;

static void free_scratch(void *state)
{
    Scratch *scratch = state;
    lexer_free(&scratch->lexer);
    arena_free(&scratch->arena);
}

static RequestState scratch_state = {.size = sizeof(Scratch), .finish = free_scratch};

static void throw_syntax_error(SyntaxDiagnostic error)
{
    Class *cls = error.kind == SYNTAX_PARSE_ERROR ? class_ParseError() : class_CompileError();
    Object *exception = exception_new(cls, string_from_chars(error.message), 0);
    exception_set_location(exception, string_empty(), error.line);
    throw_object(exception);
}

/* A handler may tokenize too, so the warnings first leave the scratch arena. */
static void free_scratch_and_warn(Scratch *scratch, SyntaxDiagnostics warnings)
{
    struct {
        SyntaxDiagnostic warning;
        String *message;
    } *kept = heap_alloc((warnings.count + 1) * sizeof *kept);
    for (uint32_t i = 0; i < warnings.count; i++) {
        kept[i].warning = warnings.items[i];
        kept[i].message = string_from_chars(warnings.items[i].message);
    }
    free_scratch(scratch);
    for (uint32_t i = 0; i < warnings.count; i++) {
        ErrorLevel level = kept[i].warning.kind == SYNTAX_DEPRECATION ? E_DEPRECATED : E_COMPILE_WARNING;
        raise_message(level, (SourceLocation){string_empty(), kept[i].warning.line}, kept[i].message);
    }
    heap_free(kept, (warnings.count + 1) * sizeof *kept);
}

static Value tokenize(String *code, int64_t flags, Class *token_class)
{
    Scratch *scratch = request_state(&scratch_state);
    bool short_open_tag = ini_bool(&ini_short_open_tag);
    Tokenizer tokenizer = {.source = string_span(code), .token_class = token_class};
    SyntaxDiagnostics warnings = {0};
    if (flags & TOKEN_PARSE) {
        ParseResult parsed =
            parse_source(&scratch->arena, tokenizer.source, (ParseOptions){.short_open_tag = short_open_tag});
        if (!parsed.ok) {
            throw_syntax_error(parsed.error);
            free_scratch(scratch);
            return value_thrown();
        }
        warnings = parsed.warnings;
        tokenizer.keywords_as_names = parsed.keywords_as_names.items;
        tokenizer.keywords_left = parsed.keywords_as_names.count;
    }
    tokenizer.tokens = array_new(MIN(code->length / 6, 4096U) + 4);
    scratch->lexer = lexer_new(tokenizer.source, LEXING_HTML, short_open_tag);
    add_all_tokens(&tokenizer, &scratch->lexer);
    free_scratch_and_warn(scratch, warnings);
    return value_array(tokenizer.tokens);
}

Value php_token_get_all(String *code, int64_t flags)
{
    return tokenize(code, flags, NULL);
}

Value php_token_name(int64_t id)
{
    const char *name = token_constant_name(id);
    return value_from_chars(name ? name : "UNKNOWN");
}

/* ---- PhpToken ---- */

Value php_PhpToken_tokenize(Class *called, String *code, int64_t flags)
{
    if (called->flags & CLASS_ABSTRACT)
        return throw_plain_error("Cannot instantiate abstract class %s", called->name->data);
    if (!class_defaults(called))
        return value_thrown();
    return tokenize(code, flags, called);
}

Value php_PhpToken___construct(Object *self, int64_t id, String *text, int64_t line, int64_t pos)
{
    Value values[TOKEN_SLOT_COUNT] = {value_int(id), value_string(string_retain(text)), value_int(line),
                                      value_int(pos)};
    for (uint32_t slot = 0; slot < TOKEN_SLOT_COUNT; slot++)
        place_replace(place_deref(&self->properties[slot]), values[slot]);
    return value_null();
}

/* Borrowed; THROWN if it is unset. */
static Value token_field(Object *token, TokenSlot slot)
{
    Value value = value_deref(token->properties[slot]);
    if (LIKELY(value.type != TYPE_UNDEF))
        return value;
    return throw_plain_error("Typed property PhpToken::$%s must not be accessed before initialization",
                             slot == SLOT_ID ? "id" : "text");
}

/* `kind` is an int or a string. */
static Value token_matches(Object *token, Value kind)
{
    Value field = token_field(token, kind.type == TYPE_INT ? SLOT_ID : SLOT_TEXT);
    if (value_is_thrown(field))
        return field;
    return value_bool(kind.type == TYPE_INT ? field.integer == kind.integer
                                            : string_equal(field.string, kind.string));
}

Value php_PhpToken_is(Object *self, Value kind)
{
    if (kind.type == TYPE_INT || kind.type == TYPE_STRING)
        return token_matches(self, kind);
    if (kind.type != TYPE_ARRAY)
        return throw_argument_type_error(1, "must be of type string|int|array");
    array_each(entry, kind.array) {
        Value candidate = entry_value(entry);
        if (candidate.type != TYPE_INT && candidate.type != TYPE_STRING)
            return throw_argument_type_error(1, "must only have elements of type string or int");
        Value matches = token_matches(self, candidate);
        if (value_is_thrown(matches) || matches.integer)
            return matches;
    }
    return value_bool(false);
}

Value php_PhpToken_isIgnorable(Object *self)
{
    Value id = token_field(self, SLOT_ID);
    return value_is_thrown(id) ? id : value_bool(is_ignorable(id.integer));
}

Value php_PhpToken_getTokenName(Object *self)
{
    Value id = token_field(self, SLOT_ID);
    if (value_is_thrown(id))
        return id;
    if (id.integer < 256)
        return value_string(string_of_byte((unsigned char)id.integer));
    const char *name = token_constant_name(id.integer);
    return name ? value_from_chars(name) : value_null();
}

Value php_PhpToken___toString(Object *self)
{
    return value_retain(token_field(self, SLOT_TEXT));
}
