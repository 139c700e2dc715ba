/*
 * Declaring a class in a request: finding what it names, linking it, and giving the name its meaning.
 *
 * Checking a signature may need a class that extends the very one being declared. So such a check waits
 * while the class gets its name and the missing ones are autoloaded. Those may wait in turn; all share
 * one queue, and a class is finished only after its parents are, which gives PHP's order of events.
 */
#include "vm/object/link/linker.h"

#include "vm/object/attribute.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"

typedef struct Waiting {
    Class *cls;
    const Obligation *obligation;
} Waiting;

typedef struct Declarations {
    VEC(DeclaredClass) declared;
    VEC(PendingClass) pending;
    VEC(Waiting) waiting;
    VEC(NameRef) to_load;
} Declarations;

static void finish_declarations(void *state)
{
    Declarations *declarations = state;
    vec_free(&declarations->declared);
    vec_free(&declarations->pending);
    vec_free(&declarations->waiting);
    vec_free(&declarations->to_load);
}

static RequestState declarations_state = {.size = sizeof(Declarations), .finish = finish_declarations};

const DeclaredClass *classes_declared(uint32_t *count)
{
    const Declarations *declarations = request_state(&declarations_state);
    *count = declarations->declared.count;
    return declarations->declared.items;
}

static void define(Name *name, Class *cls)
{
    Declarations *declarations = request_state(&declarations_state);
    name_define(name, cls);
    vec_push(NULL, &declarations->declared, (DeclaredClass){cls, name});
}

static String *redeclaration_message(const Class *existing, const char *name)
{
    const ClassDecl *decl = existing->decl;
    if (!decl->unit)
        return string_printf("Cannot redeclare %s %s", class_kind_name(existing), name);
    return string_printf("Cannot redeclare %s %s (previously declared in %s:%u)", class_kind_name(existing),
                         name, decl->unit->path->data, decl->first_line);
}

static void check_name_is_free(const ClassDecl *decl)
{
    const Class *existing = name_class(decl->name.name);
    if (UNLIKELY(existing))
        raise_fatal_at(E_COMPILE_ERROR, decl->unit->path, decl->first_line, "%s",
                       redeclaration_message(existing, existing->name->data)->data);
}

static void class_define(Class *cls)
{
    check_name_is_free(cls->decl);
    define(cls->decl->name.name, cls);
}

bool class_declare_alias(String *alias, Class *cls)
{
    Name *name = name_intern_briefly(NAME_CLASS, string_span(alias));
    if (name_class(name)) {
        raise_message(E_WARNING, running_location(), redeclaration_message(cls, alias->data));
        return false;
    }
    define(name, cls);
    return true;
}

static PendingClass *find_pending(const Name *name)
{
    Declarations *declarations = request_state(&declarations_state);
    for (uint32_t i = declarations->pending.count; i-- > 0;) {
        if (declarations->pending.items[i].decl->name.name == name)
            return &declarations->pending.items[i];
    }
    return NULL;
}

PendingClass class_pending(const Name *name)
{
    PendingClass *pending = find_pending(name);
    if (!pending)
        return (PendingClass){0};
    pending->is_relied_on = true;
    return *pending;
}

bool class_is_being_declared(const String *name)
{
    const Declarations *declarations = request_state(&declarations_state);
    vec_each(pending, &declarations->pending) {
        if (span_equal_folded(string_span(pending->decl->name.written), string_span(name)))
            return true;
    }
    return false;
}

static void begin_pending(const ClassDecl *decl, Class *cls)
{
    Declarations *declarations = request_state(&declarations_state);
    vec_push(NULL, &declarations->pending, (PendingClass){decl, cls});
}

static void end_pending(const ClassDecl *decl)
{
    Declarations *declarations = request_state(&declarations_state);
    *find_pending(decl->name.name) = vec_last(&declarations->pending);
    declarations->pending.count--;
}

static Class *require(const NameRef *name, const char *kind)
{
    Class *cls = class_lookup(name, LOOKUP_AUTOLOAD);
    if (!cls && !exception_pending())
        throw_plain_error("%s \"%s\" not found", kind, name->written->data);
    return cls;
}

static bool warn_deprecated_trait(const ClassDecl *user, Class *trait)
{
    String *suffix = deprecation_suffix(trait->decl->attributes, trait);
    if (!suffix)
        return false;
    String *message =
        string_printf("Trait %s used by %s is deprecated", trait->name->data, user->name.written->data);
    message = string_append(message, string_span(suffix));
    string_release(suffix);
    return raise_message(E_USER_DEPRECATED, running_location(), message);
}

static Class *require_trait(const ClassDecl *decl, const NameRef *name)
{
    Class *trait = require(name, "Trait");
    if (trait && !(trait->flags & CLASS_TRAIT)) {
        throw_plain_error("%s cannot use %s - it is not a trait", decl->name.written->data,
                          trait->name->data);
        return NULL;
    }
    return trait && trait->decl->flags & DECL_DEPRECATED && !warn_deprecated_trait(decl, trait) ? NULL
                                                                                                : trait;
}

static bool load_named(const ClassDecl *decl, Class **named)
{
    named[0] = decl->parent.name ? require(&decl->parent, "Class") : NULL;
    for (uint32_t i = 0; i < decl->trait_count && !exception_pending(); i++)
        named[1 + i] = require_trait(decl, &decl->traits[i]);
    for (uint32_t i = 0; i < decl->interface_count && !exception_pending(); i++)
        named[1 + decl->trait_count + i] = require(&decl->interfaces[i], "Interface");
    return !exception_pending();
}

/* Half a declaration cannot be taken back, so an exception in the middle of one is fatal. */
static void fail_if_thrown(const ClassDecl *decl, const char *circumstance, const char *subject)
{
    if (!exception_pending() || !object_is_throwable(request->exception))
        return;
    String *text = object_to_string(exception_take());
    raise_fatal("During inheritance of %s%s%s: Uncaught %s", decl->name.written->data, circumstance, subject,
                text ? text->data : "");
}

static void queue_for_loading(NameRef name)
{
    Declarations *declarations = request_state(&declarations_state);
    vec_each(queued, &declarations->to_load) {
        if (queued->name == name.name)
            return;
    }
    vec_push(NULL, &declarations->to_load, name);
}

static void load_queued(Declarations *declarations, const Class *cls)
{
    while (declarations->to_load.count && !exception_pending()) {
        NameRef *queue = declarations->to_load.items;
        NameRef name = queue[0];
        memmove(queue, queue + 1, --declarations->to_load.count * sizeof(NameRef));
        class_lookup(&name, LOOKUP_AUTOLOAD);
        fail_if_thrown(cls->decl, ", while autoloading ", name.written->data);
    }
}

/* The position of the first obligation that `cls` or one of its supertypes waits with, or the count. */
static uint32_t first_waiting(const Declarations *declarations, const Class *cls)
{
    uint32_t position = 0;
    while (position < declarations->waiting.count &&
           !class_is_a(cls, declarations->waiting.items[position].cls))
        position++;
    return position;
}

static void finish_waiting(Declarations *declarations, const Class *cls)
{
    Object *saved = exception_take();
    load_queued(declarations, cls);
    for (uint32_t position; (position = first_waiting(declarations, cls)) < declarations->waiting.count;) {
        Waiting *list = declarations->waiting.items;
        Waiting waiting = list[position];
        memmove(list + position, list + position + 1,
                (--declarations->waiting.count - position) * sizeof(Waiting));
        if (!exception_pending() || object_is_throwable(request->exception))
            obligation_discharge(waiting.cls, waiting.obligation, NULL);
    }
    exception_restore(saved);
}

static void complete(Class *cls)
{
    Declarations *declarations = request_state(&declarations_state);
    if (cls->linkage->obligations.count) {
        begin_pending(cls->decl, cls);
        vec_each(obligation, &cls->linkage->obligations) {
            if (!obligation_discharge(cls, obligation, queue_for_loading))
                vec_push(NULL, &declarations->waiting, (Waiting){cls, obligation});
        }
        end_pending(cls->decl);
    }
    class_define(cls);
    if (first_waiting(declarations, cls) < declarations->waiting.count)
        finish_waiting(declarations, cls);
}

/* The entry of a class that was bound early, and whose DECLARE_CLASS has not run since. */
static DeclaredClass *awaiting_declaration(const Class *cls)
{
    Declarations *declarations = request_state(&declarations_state);
    for (uint32_t i = declarations->declared.count; i-- > 0;) {
        DeclaredClass *entry = &declarations->declared.items[i];
        if (entry->cls == cls && entry->awaits_declaration)
            return entry;
    }
    return NULL;
}

/* The class that the declaration last gave, if the names that it mentions mean the same in this request. */
static const LinkShortcut *usable_shortcut(const ClassDecl *decl)
{
    const LinkShortcut *shortcut = atomic_load_explicit(&decl->shortcut, memory_order_acquire);
    const Declarations *declarations = request_state(&declarations_state);
    if (!shortcut || *(void **)cell_address(shortcut->cell) || declarations->waiting.count)
        return NULL;
    for (uint32_t i = 0; i < shortcut->count; i++) {
        if (*(void **)cell_address(shortcut->named[i].cell) != low_address(shortcut->named[i].cls))
            return NULL;
    }
    return shortcut;
}

Class *class_declare_at_once(const ClassDecl *decl)
{
    const LinkShortcut *shortcut = usable_shortcut(decl);
    if (shortcut)
        define(low_address(shortcut->name), low_address(shortcut->cls));
    return shortcut ? low_address(shortcut->cls) : NULL;
}

static Class *link_and_remember(const ClassDecl *decl, Class *const *named)
{
    Class *cls = link_class(decl, named);
    if (decl->shortcut != cls->linkage->shortcut)
        ((ClassDecl *)decl)->shortcut = cls->linkage->shortcut;
    return cls;
}

Class *class_declare(const ClassDecl *decl)
{
    Class *existing = name_class(decl->name.name);
    if (existing && existing->decl == decl) {
        if (decl->flags & DECL_ANONYMOUS)
            return existing;
        DeclaredClass *entry = awaiting_declaration(existing);
        if (entry) {
            entry->awaits_declaration = false;
            return existing;
        }
    }
    check_name_is_free(decl);
    Class *named[class_named_count(decl)];
    begin_pending(decl, NULL);
    bool is_loaded = load_named(decl, named);
    if (!is_loaded && find_pending(decl->name.name)->is_relied_on)
        fail_if_thrown(decl, " with variance dependencies", "");
    end_pending(decl);
    if (!is_loaded)
        return NULL;
    Class *cls = class_declare_at_once(decl);
    if (cls)
        return cls;
    cls = link_and_remember(decl, named);
    complete(cls);
    return exception_pending() ? NULL : cls;
}

void class_bind_early(const ClassDecl *decl)
{
    if (decl->flags & DECL_NEVER_BOUND_EARLY || name_class(decl->name.name))
        return;
    Class *parent = decl->parent.name ? name_class(decl->parent.name) : NULL;
    if (decl->parent.name && !parent)
        return;
    Class *cls = link_and_remember(decl, &parent);
    if (cls->linkage->obligations.count) {
        begin_pending(decl, cls);
        bool is_decidable = obligations_are_decidable(cls);
        end_pending(decl);
        if (!is_decidable)
            return;
    }
    complete(cls);
    Declarations *declarations = request_state(&declarations_state);
    vec_last(&declarations->declared).awaits_declaration = true;
}
