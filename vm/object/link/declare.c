/* Declaring a class in a request: finding what it names, linking it, and giving the name its meaning. */
#include "vm/object/link/linker.h"

#include "vm/object/attribute.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"

typedef struct Declarations {
    VEC(DeclaredClass) declared;
    VEC(PendingClass) pending;
} Declarations;

static void finish_declarations(void *state)
{
    Declarations *declarations = state;
    vec_free(&declarations->declared);
    vec_free(&declarations->pending);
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

void class_define(Class *cls)
{
    check_name_is_free(cls->decl);
    define(cls->decl->name.name, cls);
}

bool class_declare_alias(String *alias, Class *cls)
{
    Name *name = name_intern(NAME_CLASS, string_span(alias));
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
    const PendingClass *pending = find_pending(name);
    return pending ? *pending : (PendingClass){0};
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

static void complete(Class *cls)
{
    if (LIKELY(!cls->linkage->obligations.count)) {
        class_define(cls);
        return;
    }
    begin_pending(cls->decl, cls);
    obligations_discharge(cls);
    end_pending(cls->decl);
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
    end_pending(decl);
    if (!is_loaded)
        return NULL;
    Class *cls = link_class(decl, named);
    complete(cls);
    return exception_pending() ? NULL : cls;
}

void class_bind_early(const ClassDecl *decl)
{
    if (decl->interface_count || decl->trait_count || decl->kind == KIND_ENUM ||
        name_class(decl->name.name) || class_decl_is_stringable(decl))
        return;
    Class *parent = decl->parent.name ? name_class(decl->parent.name) : NULL;
    if (decl->parent.name && !parent)
        return;
    Class *cls = link_class(decl, &parent);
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
