/*
 * Functions that the host defines. The compiler reads the signature, and the declaration is then made a
 * builtin's, so that PHP's rules for arguments apply as they do to any other.
 */
#include "host/engine.h"

#include "jit/freeing/retire.h"
#include "vm/builtin/builtin.h"
#include "vm/compiler/compiler.h"
#include "vm/interp/frame.h"
#include "vm/request/name.h"
#include "vm/value/string.h"

struct HostFunction {
    FuncDecl decl;
    Builtin builtin;
    Name *name;
    Unit *unit; /* holds the parameters */
    KilnFunction *function;
    void *data;
};

static Value call_host(CallContext context, Value *args, uint32_t argc, const Value *defaults)
{
    const HostFunction *host = CONTAINER_OF(request->frame->func->decl, HostFunction, decl);
    uint32_t count = host->decl.param_count;
    if (argc >= count)
        return host_call(host->function, host->data, args, argc);
    Value all[count];
    for (uint32_t i = 0; i < count; i++)
        all[i] = i < argc ? args[i] : defaults[i];
    return host_call(host->function, host->data, all, count);
}

/* It lasts as long as the process, as the engine's records of it do. */
static HostFunction *make_function(const FuncDecl *parsed, Name *name)
{
    uint32_t count = parsed->param_count;
    NativeKind *kinds = checked_calloc(count + 1, sizeof(NativeKind));
    Value *defaults = checked_calloc(count + 1, sizeof(Value));
    for (uint32_t i = 0; i < count; i++) {
        kinds[i] = NATIVE_VALUE;
        defaults[i] = parsed->params[i].default_value.literal;
    }
    kinds[count] = NATIVE_VARARGS;
    HostFunction *host = checked_calloc(1, sizeof(HostFunction));
    host->name = name;
    /* No count of arguments is a quick one, so each is checked in full. */
    host->builtin =
        (Builtin){.kinds = kinds, .quick_min_count = UINT32_MAX, .thunk = call_host, .defaults = defaults};
    host->decl = (FuncDecl){
        .param_count = count,
        .required_count = parsed->required_count,
        .flags = parsed->flags & FUNC_VARIADIC,
        .name = parsed->name,
        .params = parsed->params,
        .return_type = parsed->return_type,
        .builtin = &host->builtin,
    };
    return host;
}

static const char *objection(const KilnEngine *engine, const FuncDecl *parsed, const Name *name)
{
    if (parsed->flags & (FUNC_HAS_REF_PARAMS | FUNC_RETURNS_REF))
        return "a host's function cannot take or return a reference";
    for (uint32_t i = 0; i < parsed->param_count; i++) {
        if (parsed->params[i].default_value.thunk)
            return "a default value is not a literal";
    }
    bool is_taken = name->is_builtin;
    vec_each(other, &engine->functions)
        is_taken |= (*other)->name == name;
    return is_taken ? "there is a function of that name" : NULL;
}

typedef struct Definition {
    KilnEngine *engine;
    const char *signature;
    KilnFunction *function;
    void *data;
} Definition;

static void define(void *data)
{
    const Definition *definition = data;
    KilnEngine *engine = definition->engine;
    const char *signature = definition->signature;
    const char *separator = memrchr(signature, '\\', strcspn(signature, "("));
    String *source =
        string_printf("namespace %.*s { function %s {} }", separator ? (int)(separator - signature) : 0,
                      signature, separator ? separator + 1 : signature);
    CompileResult result =
        compile_source(&(CompileInput){string_span(source), string_intern(SPAN("signature")), SOURCE_EVAL});
    string_release(source);
    bool is_parsed = result.failure == COMPILE_SUCCEEDED;
    const FuncDecl *parsed = is_parsed && result.unit->function_count == 1 ? result.unit->functions[0] : NULL;
    Name *name = parsed ? name_intern(NAME_FUNCTION, string_span(parsed->name)) : NULL;
    const char *error = parsed      ? objection(engine, parsed, name)
                        : is_parsed ? "it is not the signature of one function"
                                    : result.message->data;
    if (error) {
        text_printf(&engine->error, "%s: %s", signature, error);
        unit_free(result.unit);
        return;
    }
    HostFunction *host = make_function(parsed, name);
    host->unit = result.unit;
    host->function = definition->function;
    host->data = definition->data;
    vec_push(&engine->strings, &engine->functions, host);
}

const char *kiln_engine_define(KilnEngine *engine, const char *signature, KilnFunction *function, void *data)
{
    text_free(&engine->error);
    RequestHost host = host_for_setup(engine);
    RunningRequest running;
    retire_request_begins(&running);
    request_run_function(&host, define, &(Definition){engine, signature, function, data});
    retire_request_ends(&running);
    return engine->error.length ? text_chars(&engine->error) : NULL;
}

void host_functions_define(const KilnEngine *engine)
{
    vec_each(host, &engine->functions)
        name_define((*host)->name, func_for_scope(&(*host)->decl, NULL));
}
