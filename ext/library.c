#include "ext/library.h"

#include "vm/builtin/tables.h"

extern const BuiltinTables generated_builtin_tables;

void library_install(void)
{
    builtin_tables = &generated_builtin_tables;
}
