/* Observers, in each tier. A trace has `name(arguments` for a beginning, and `)` with how the call ended. */
#include "base/text.h"
#include "host/kiln.h"
#include "jit/stats.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <inttypes.h>

static KilnEngine *engine;
static Text trace, output;

static void show(KilnValue value)
{
    KilnValue message;
    if (value.type == KILN_INT)
        text_printf(&trace, "%" PRId64, value.integer);
    else if (value.type == KILN_STRING)
        text_printf(&trace, "%s", value.bytes);
    else if (value.type == KILN_OBJECT && kiln_call(kiln_string("describe"), &value, 1, &message))
        show(message);
}

static void *begin(void *data, const KilnCall *call)
{
    text_printf(&trace, "%s%s%s(", data ? (const char *)data : "", call->function,
                call->is_resumption ? "*" : "");
    show(call->object);
    for (size_t i = 0; i < call->argument_count; i++)
        show(call->arguments[i]);
    if (strcmp(call->function, "seen_refused") == 0)
        kiln_throw("Exception", "refused");
    return strdup(call->function);
}

static void end(void *data, void *span, const KilnCall *call, KilnEnding ending, KilnValue value)
{
    static const char *const marks[] = {"=", "^", "!", "#"};
    cr_assert_str_eq(span, call->function);
    free(span);
    text_printf(&trace, ")%s", marks[ending]);
    show(value);
    text_printf(&trace, "%s ", data ? (const char *)data : "");
}

static bool collect(void *data, const char *bytes, size_t length)
{
    text_append(&output, (Span){bytes, length});
    return true;
}

typedef struct Mode {
    char name[8];
} Mode;

static void start(const Mode *mode)
{
    engine = kiln_engine_new();
    kiln_engine_set(engine, "kiln.jit", mode->name);
    kiln_engine_set(engine, "kiln.background", "0");
    kiln_engine_set(engine, "display_errors", "0");
    kiln_engine_set(engine, "log_errors", "0");
    const char *patterns[] = {"\\SEEN*", "App\\Base::*", "strlen", "array_map", "ArrayObject::count"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        kiln_engine_observe(engine, patterns[i], &(KilnObserver){begin, end});
    kiln_engine_observe(engine, "seen_twice", &(KilnObserver){begin, end, (void *)"2"});
}

static void run(const char *declarations, const char *body, unsigned turns)
{
    Text code = {0};
    text_printf(&code,
                "%s namespace { function describe($o) { seen_within_hook(); return $o instanceof Throwable ? "
                "$o->getMessage() : $o::class; } function seen_within_hook() {} function turn() { %s } "
                "for ($i = 0; $i < %u; $i++) turn(); }",
                declarations, body, turns);
    text_free(&trace);
    text_free(&output);
    kiln_run(engine, &(KilnRequest){"observed.php", code.data, code.length, .starts_as_code = true,
                                    .write_output = collect});
    text_free(&code);
}

/* The body runs often enough to be optimized, and must give the same trace each time. */
static void expect_each_turn(const char *declarations, const char *body, const char *expected)
{
    enum { TURNS = 400 };
    run(declarations, body, TURNS);
    size_t length = strlen(expected);
    for (size_t turn = 0; turn < TURNS; turn++) {
        const char *found = text_chars(&trace) + turn * length;
        cr_assert(strncmp(found, expected, length) == 0, "turn %zu: %.*s", turn, (int)length + 40, found);
    }
    cr_assert_eq(trace.length, TURNS * length);
}

static void expect_once(const char *declarations, const char *body, const char *expected)
{
    run(declarations, body, 1);
    cr_assert_str_eq(text_chars(&trace), expected);
}

static struct criterion_test_params modes(void)
{
    static Mode all[] = {{"off"}, {"profile"}, {"eager"}, {"on"}};
    return cr_make_param_array(Mode, all, COUNT_OF(all));
}

ParameterizedTestParameters(observers, calls)
{
    return modes();
}

ParameterizedTest(Mode *mode, observers, calls)
{
    start(mode);
    expect_each_turn("namespace { function seen($x) { return $x ? seen($x - 1) + 1 : 5; }"
                     "function inlined($x) { return seen($x); } }",
                     "inlined(1);", "seen(1seen(0)=5 )=6 ");
    if (strcmp(mode->name, "on") == 0)
        cr_assert_gt(jit_stats.inlined_calls, 0);
    expect_each_turn(
        "namespace App { class Base { function get() { return 1; } function __get($n) { return $n; } }"
        "class Child extends Base { function other() { return $this->get(); } } }",
        "$o = new App\\Child; $o->other(); $o->p;",
        "App\\Base::get(App\\Child)=1 App\\Base::__get(App\\Childp)=p ");
    expect_each_turn("namespace { function seen_ref(&$x, ...$more) { $x .= $more['k']; return $x; } }",
                     "$x = 'a'; seen_ref($x, k: 'b');", "seen_ref(a)=ab ");
    expect_each_turn("namespace { function seen_twice() {} }", "seen_twice();",
                     "seen_twice(2seen_twice()=2 )= ");
    expect_each_turn("",
                     "$s = 'abc'; array_map(fn ($x) => strlen($x), [$s]); (new ArrayObject([1]))->count();",
                     "array_map(Closurestrlen(abc)=3 )= ArrayObject::count(ArrayObject)=1 ");
}

ParameterizedTestParameters(observers, exceptions)
{
    return modes();
}

ParameterizedTest(Mode *mode, observers, exceptions)
{
    start(mode);
    expect_each_turn(
        "namespace { function seen_inner(int $x) { throw new Exception('no'); }"
        "function seen_outer() { try { seen_inner(1); } finally { strlen('f' . time() * 0); } } }",
        "try { seen_outer(); } catch (Exception) {}", "seen_outer(seen_inner(1)!no strlen(f0)=2 )!no ");
    expect_each_turn("namespace { function seen_refused() { echo 'ran'; } }",
                     "try { seen_refused(); } catch (Exception) {}", "seen_refused()!refused ");
    cr_assert_eq(output.length, 0);
    expect_once("namespace { function seen_exit() { exit; } }", "seen_exit();", "seen_exit()# ");
    expect_once("namespace { function seen_late() {} function seen_outer() { seen_fatal(); }"
                "function seen_fatal() { eval('class stdClass {}'); } }",
                "register_shutdown_function('seen_late'); seen_outer();",
                "seen_outer(seen_fatal()# )# seen_late()= ");
}

ParameterizedTestParameters(observers, generators_and_fibers)
{
    return modes();
}

ParameterizedTest(Mode *mode, observers, generators_and_fibers)
{
    start(mode);
    expect_each_turn("namespace { function seen() { for ($i = 1; $i < 4; $i++) yield $i; return 9; }"
                     "function outer() { yield from seen(); } }",
                     "foreach (seen() as $x); foreach (outer() as $x) break;",
                     "seen()=Generator seen*()^1 seen*()^2 seen*()^3 seen*()=9 seen()=Generator seen*()^1 ");
    expect_each_turn("namespace { function seen() { try { yield 1; } finally { } } }",
                     "seen()->current(); try { seen()->throw(new Error('in')); } catch (Error) {}",
                     "seen()=Generator seen*()^1 seen*()# seen()=Generator seen*()^1 seen*()!in ");
    expect_each_turn(
        "namespace { function seen_a() { Fiber::suspend(); return 1; }"
        "function seen_b() { Fiber::suspend(); } }",
        "($a = new Fiber('seen_a'))->start(); ($b = new Fiber('seen_b'))->start(); $a->resume();",
        "seen_a(seen_b()=1 )# ");
}
