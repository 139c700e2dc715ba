/* What the superglobals hold when a script first looks. */
#include "vm/array/array.h"
#include "vm/request/environment.h"
#include "vm/request/ini.h"
#include "vm/request/internal.h"

INI_SETTING(ini_variables_order, .name = "variables_order", .default_text = "EGPCS",
            .access = INI_PERDIR | INI_SYSTEM);

bool superglobal_is_wanted(char letter)
{
    return strpbrk(ini_string(&ini_variables_order)->data, (char[]){letter, ascii_lower(letter), '\0'});
}

void server_variables_add_times(Array **server)
{
    struct timespec start = current_worker()->start_time;
    long microseconds = start.tv_nsec / 1000;
    array_set_field(server, "REQUEST_TIME", value_int(start.tv_sec));
    array_set_field(server, "REQUEST_TIME_FLOAT",
                    value_float((double)start.tv_sec + (double)microseconds / 1e6));
}

Array *request_arguments(void)
{
    const RequestHost *host = request_host();
    Array *arguments = array_new(host->argument_count);
    for (size_t i = 0; i < host->argument_count; i++)
        array_push_reserved(arguments, value_from_chars(host->arguments[i]));
    return arguments;
}

static Array *server_variables(void)
{
    if (!superglobal_is_wanted('S'))
        return array_empty();
    const RequestScript *script = request_script();
    const char *name = request_host()->argument_count ? request_host()->arguments[0] : "";
    const char *file = script && !script->source.data ? script->path : "";
    Array *server = environment_all();
    array_set_field(&server, "PHP_SELF", value_from_chars(name));
    array_set_field(&server, "SCRIPT_NAME", value_from_chars(name));
    array_set_field(&server, "SCRIPT_FILENAME", value_from_chars(file));
    array_set_field(&server, "PATH_TRANSLATED", value_from_chars(file));
    array_set_field(&server, "DOCUMENT_ROOT", value_string(string_empty()));
    server_variables_add_times(&server);
    array_set_field(&server, "argv", value_array(request_arguments()));
    array_set_field(&server, "argc", value_int((int64_t)request_host()->argument_count));
    return server;
}

Value superglobal_initial_value(const String *name)
{
    if (request_host()->web) {
        Array *variables = web_hooks.superglobal(name);
        return variables ? value_array(variables) : value_undef();
    }
    if (string_is(name, "_SERVER"))
        return value_array(server_variables());
    if (string_is(name, "argv") && request_host()->argument_count)
        return value_array(request_arguments());
    if (string_is(name, "argc") && request_host()->argument_count)
        return value_int((int64_t)request_host()->argument_count);
    if (string_is(name, "_ENV"))
        return value_array(superglobal_is_wanted('E') ? environment_all() : array_empty());
    if (string_is(name, "_GET") || string_is(name, "_POST") || string_is(name, "_COOKIE") ||
        string_is(name, "_FILES") || string_is(name, "_REQUEST"))
        return value_array(array_empty());
    return value_undef();
}
