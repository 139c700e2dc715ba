/* Reads the stub files, and finds what they declare by name. */
#include "vm/builtin/stubgen/stubgen.h"
#include "vm/syntax/parser.h"

#include <errno.h>
#include <stdio.h>

void stub_fail(const Stub *stub, uint32_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%u: error: ", stub->path, line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

Span library_printf(Library *library, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    Span copy = arena_copy_span(&library->arena, text_span(&text));
    text_free(&text);
    return copy;
}

static Span qualify(Library *library, Span namespace_name, Span name)
{
    return namespace_name.length
               ? library_printf(library, "%.*s\\%.*s", SPAN_ARGS(namespace_name), SPAN_ARGS(name))
               : name;
}

Span resolve_name(Library *library, const Symbol *site, AstName name)
{
    return name.kind == AST_NAME_FULLY_QUALIFIED ? name.text
                                                 : qualify(library, site->namespace_name, name.text);
}

Span c_identifier(Library *library, Span name, Span member)
{
    Span joined =
        library_printf(library, "%.*s%s%.*s", SPAN_ARGS(name), member.length ? "_" : "", SPAN_ARGS(member));
    for (char *c = (char *)joined.data; (c = strpbrk(c, "\\/-."));)
        *c = '_';
    return joined;
}

const AstAttribute *find_attribute(AstAttributes attributes, const char *name)
{
    vec_each(attribute, &attributes) {
        if (span_equal(attribute->name.text, span_of(name)))
            return attribute;
    }
    return NULL;
}

const Symbol *library_find(Library *library, NameKind kind, Span name)
{
    return map_get_text(&library->symbols[kind], name);
}

static Symbol *declare(Library *library, Stub *stub, Symbol symbol)
{
    symbol.stub = stub;
    symbol.name = qualify(library, symbol.namespace_name, symbol.name);
    const Symbol *earlier = library_find(library, symbol.kind, symbol.name);
    if (earlier)
        stub_fail(stub, symbol.line, "%.*s is also declared in %s", SPAN_ARGS(symbol.name),
                  earlier->stub->path);
    Symbol *copy = arena_copy(&library->arena, &symbol, sizeof(symbol));
    map_set_text(&library->symbols[symbol.kind], symbol.name, copy);
    vec_push(&library->arena, &stub->symbols, copy);
    return copy;
}

static void declare_all(Library *library, Stub *stub, StmtList statements, Span space)
{
    vec_each(item, &statements) {
        const Stmt *stmt = *item;
        Symbol symbol = {.namespace_name = space, .line = stmt->line};
        if (stmt->kind == STMT_FUNCTION) {
            symbol.kind = NAME_FUNCTION;
            symbol.name = stmt->function->name;
            declare(library, stub, symbol)->function = stmt->function;
        } else if (stmt->kind == STMT_CLASS) {
            symbol.kind = NAME_CLASS;
            symbol.name = stmt->class_decl->name;
            declare(library, stub, symbol)->cls = stmt->class_decl;
        } else if (stmt->kind == STMT_CONSTANTS) {
            symbol.kind = NAME_CONSTANT;
            symbol.attributes = stmt->constants.attributes;
            vec_each(binding, &stmt->constants.bindings) {
                symbol.name = binding->name;
                declare(library, stub, symbol)->value = binding->value;
            }
        } else if (stmt->kind == STMT_NAMESPACE && stmt->namespace_decl.body) {
            declare_all(library, stub, stmt->namespace_decl.body->block, stmt->namespace_decl.name);
        } else if (stmt->kind == STMT_NAMESPACE) {
            space = stmt->namespace_decl.name;
        } else if (stmt->kind != STMT_EMPTY) {
            stub_fail(stub, stmt->line, "a stub holds only namespaces, functions, classes and constants");
        }
    }
}

static const char *extension_of(Library *library, const char *path)
{
    static const char *const capitalized[] = {"Core", "PDO", "Phar", "Reflection", "SimpleXML", "SPL"};
    if (strncmp(path, "ext/", strlen("ext/")) != 0)
        return "Core";
    Span folder = {path + strlen("ext/"), strcspn(path + strlen("ext/"), "/")};
    for (size_t i = 0; i < COUNT_OF(capitalized); i++) {
        if (span_equal_folded(folder, span_of(capitalized[i])))
            return capitalized[i];
    }
    return arena_copy_span(&library->arena, folder).data;
}

/* The grammar lets no function be named by a keyword, so those few are disguised while it is parsed. */
static ParseResult parse_stub(Library *library, Span source)
{
    static const char *const declarations[] = {"\nfunction clone(", "\nfunction exit(", "\nfunction die("};
    size_t offset = strlen("\nfunction ");
    char *found[COUNT_OF(declarations)];
    for (size_t i = 0; i < COUNT_OF(declarations); i++) {
        if ((found[i] = strstr(source.data, declarations[i])))
            found[i][offset] = '_';
    }
    ParseResult parsed = parse_source(&library->arena, source, (ParseOptions){0});
    for (size_t i = 0; i < COUNT_OF(declarations); i++) {
        if (found[i])
            found[i][offset] = declarations[i][offset];
    }
    return parsed;
}

void library_read_stub(Library *library, const char *root, const char *path)
{
    Stub *stub = arena_new(&library->arena, Stub);
    *stub = (Stub){path,
                   {path, strlen(path) - strlen(".stub.php")},
                   extension_of(library, path),
                   (uint16_t)library->stubs.count};
    vec_push(&library->arena, &library->stubs, stub);

    FILE *file = fopen(library_printf(library, "%s/%s", root, path).data, "r");
    char *bytes = NULL;
    size_t capacity = 0;
    ssize_t length = file ? getdelim(&bytes, &capacity, '\0', file) : -1;
    if (length < 0)
        stub_fail(stub, 1, "cannot be read: %s", strerror(errno));
    Span source = arena_copy_span(&library->arena, (Span){bytes, (size_t)length});
    free(bytes);
    fclose(file);

    ParseResult parsed = parse_stub(library, source);
    if (!parsed.ok)
        stub_fail(stub, parsed.error.line, "%s", parsed.error.message);
    declare_all(library, stub, parsed.statements, (Span){0});
}
