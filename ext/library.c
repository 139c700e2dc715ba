#include "ext/library.h"

#include "ext/mbstring/source.h"
#include "ext/session/session.h"
#include "ext/standard/stream/wrapper.h"
#include "ext/standard/web/web.h"
#include "vm/builtin/tables.h"
#include "vm/request/lifecycle.h"
#include "vm/request/loader.h"

extern const BuiltinTables generated_builtin_tables;

static void reserve_resource_ids(void)
{
    request->heap.last_resource_id = ID_OF_STDERR;
}

void library_install(void)
{
    builtin_tables = &generated_builtin_tables;
    request_start_hook = reserve_resource_ids;
    request_ready_hook = session_prepare_request;
    web_hooks = (WebHooks){response_send_head, web_read_input, web_superglobal, response_note_fatal_error};
    wrappers_serve_includes();
    loader_hooks.recode = source_recode;
}
