/* The folder for temporary files, and making one there. */
#include "ext/standard/stream/wrapper.h"
#include "vm/request/environment.h"
#include "vm/request/ini.h"
#include "vm/request/path_cache.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/random.h>

INI_SETTING(ini_sys_temp_dir, .name = "sys_temp_dir", .access = INI_SYSTEM);

String *temporary_directory(void)
{
    String *setting = ini_string(&ini_sys_temp_dir);
    String *chosen = setting->length ? string_retain(setting) : environment_get(SPAN("TMPDIR"));
    String *directory = LITERAL("/tmp");
    if (chosen && chosen->length)
        directory = string_slice(
            chosen, 0, chosen->length - (chosen->length > 1 && chosen->data[chosen->length - 1] == '/'));
    string_release_nullable(chosen);
    return directory;
}

/* As long as PHP's, which programs may count on. */
static void append_random_name(StringBuilder *path)
{
    static const char digits[] = "0123456789abcdefghijklmnopqrstuv";
    unsigned char noise[13] = {0};
    if (getrandom(noise, sizeof(noise), 0) < 0)
        noise[0] = 1; /* mkostemp still makes the name unique */
    for (size_t i = 0; i < sizeof(noise); i++)
        builder_append_char(path, digits[noise[i] % (sizeof(digits) - 1)]);
    builder_append_chars(path, "XXXXXX");
}

int create_temporary_file(const char *directory, const char *prefix, String **path)
{
    String *resolved = real_path(directory);
    if (!resolved)
        return -1;
    StringBuilder name = {0};
    builder_printf(&name, "%s/%s", resolved->length > 1 ? resolved->data : "", prefix);
    append_random_name(&name);
    string_release(resolved);
    *path = builder_finish(&name);
    int descriptor = mkostemp((*path)->data, O_CLOEXEC);
    if (descriptor < 0)
        string_release(*path);
    return descriptor;
}
