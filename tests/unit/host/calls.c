/* Calls between C and PHP, errors, interruption and statistics. */
#include "base/text.h"
#include "host/kiln.h"

#include <criterion/criterion.h>
#include <pthread.h>
#include <sched.h>

static KilnEngine *engine;
static unsigned returns_from_host;

static KilnValue add(void *data, const KilnValue *arguments, size_t count)
{
    int64_t sum = *(int *)data;
    for (size_t i = 0; i < count; i++)
        sum += arguments[i].integer;
    return (KilnValue){KILN_INT, {.integer = sum}};
}

static KilnValue flip(void *data, const KilnValue *arguments, size_t count)
{
    KilnValue keys[5], values[5];
    size_t length = 0;
    if (arguments[0].length >= COUNT_OF(keys))
        return kiln_throw("LengthException", "too long");
    for (size_t position = 0; kiln_array_next(arguments[0], &position, &values[length], &keys[length]);)
        length++;
    return kiln_array(keys, values, length);
}

static KilnValue relay(void *data, const KilnValue *arguments, size_t count)
{
    KilnValue result;
    kiln_call(arguments[0], arguments + 1, count - 1, &result);
    returns_from_host++;
    return result;
}

static KilnValue attempt(void *data, const KilnValue *arguments, size_t count)
{
    KilnValue result, exception;
    if (!kiln_call(arguments[0], NULL, 0, &result) && kiln_catch(&exception))
        kiln_call(kiln_array(NULL, (KilnValue[]){exception, kiln_string("getMessage")}, 2), NULL, 0, &result);
    return result;
}

static void start_engine(void)
{
    static int hundred = 100;
    engine = kiln_engine_new();
    kiln_engine_set(engine, "display_errors", "0");
    kiln_engine_set(engine, "kiln.background", "0");
    cr_assert_null(kiln_engine_define(engine, "add(int $a, int $b = 1, int ...$more): int", add, &hundred));
    cr_assert_null(kiln_engine_define(engine, "Host\\flip(array $array): array", flip, NULL));
    cr_assert_null(kiln_engine_define(engine, "relay(callable $callback, ...$arguments)", relay, NULL));
    cr_assert_null(kiln_engine_define(engine, "attempt($callback)", attempt, NULL));
}

static void stop_engine(void)
{
    kiln_thread_exit();
    kiln_engine_free(engine);
}

TestSuite(calls, .init = start_engine, .fini = stop_engine);

static bool collect(void *data, const char *bytes, size_t length)
{
    text_append(data, (Span){bytes, length});
    return true;
}

static void note_error(void *data, const KilnError *error)
{
    text_printf(data, "[%d%s %.*s at %s:%u]", error->level, error->is_fatal ? "!" : "",
                (int)strcspn(error->message, "\n("), error->message, error->file, error->line);
}

static KilnRequest request_for(const char *code, Text *output)
{
    return (KilnRequest){"code",
                         code,
                         strlen(code),
                         .starts_as_code = true,
                         .write_output = collect,
                         .note_error = note_error,
                         .writer_data = output,
                         .is_interactive = true};
}

static void expect_output(const char *code, const char *expected)
{
    Text output = {0};
    KilnRequest job = request_for(code, &output);
    kiln_run(engine, &job);
    cr_expect_str_eq(text_chars(&output), expected);
    text_free(&output);
}

Test(calls, arguments_follow_the_signature)
{
    expect_output("echo add(1), ' ', add('2', 3.0), ' ', add(b: 5, a: 1), ' ', add(1, 2, 3, 4);",
                  "102 105 106 110");
    expect_output("try { add([]); } catch (TypeError $e) { echo $e->getMessage(); }",
                  "add(): Argument #1 ($a) must be of type int, array given");
    expect_output("$f = new ReflectionFunction('add'); var_dump($f->isInternal(), $f->getExtensionName());",
                  "bool(true)\nbool(false)\n");
    expect_output("for ($i = $s = 0; $i < 100000; $i++) $s += add($i) + relay('strlen', \"$i\"); echo $s;",
                  "5010538890");
    cr_expect_gt(kiln_statistics(engine).optimized_regions, 0);
}

Test(calls, bad_signatures_are_refused)
{
    cr_expect_str_eq(kiln_engine_define(engine, "strlen()", add, NULL),
                     "strlen(): there is a function of that name");
    const char *signatures[] = {"ADD()", "f(&$a)", "f($a = new A)", "f(", "f() {} function g()"};
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        cr_expect_not_null(kiln_engine_define(engine, signatures[i], add, NULL), "%s", signatures[i]);
}

Test(calls, arrays_and_exceptions)
{
    expect_output("$x = 7; $a = ['a' => &$x, 'gone' => 0, 3 => 'b']; unset($a['gone']);"
                  "echo json_encode(Host\\flip($a));",
                  "{\"7\":\"a\",\"b\":3}");
    expect_output("echo attempt(fn() => Host\\flip(range(1, 9))), ', ', attempt(fn() => Host\\flip([1.5]));",
                  "too long, kiln_array(): A key must be an integer or a string");
    expect_output("echo attempt('nothing');", "kiln_call(): Argument #1 must be a valid callback, function "
                                              "\"nothing\" not found or invalid function name");
    expect_output("try { relay(fn() => throw new Exception('on')); } catch (Exception $e) {"
                  "echo $e->getMessage(), $e->getTrace()[1]['function']; }",
                  "onrelay");
}

Test(calls, the_host_always_gets_to_return)
{
    expect_output(
        "register_shutdown_function(fn() => print relay('strtoupper', 'late'));"
        "relay(fn() => relay(fn() => (new Fiber(fn() => eval('class int {}')))->start())); echo 'no';",
        "[64! Cannot use \"int\" as a class name as it is reserved at code(1) : eval()'d code:1]LATE");
    cr_expect_eq(returns_from_host, 3);
    expect_output("attempt(fn() => exit('bye')); echo 'no';", "bye");
    expect_output("(new Fiber(fn() => print attempt(Fiber::suspend(...))))->start();",
                  "Cannot suspend across a call from the host program or SQLite");
    expect_output("echo relay(fn() => (new Fiber(fn() => Fiber::suspend(5)))->start());", "5");
}

static void conduct(void *output)
{
    KilnRequest library = request_for("function pad($n) { return str_repeat('x', $n); }", output);
    cr_assert_eq(kiln_continue(&library), KILN_RAN);
    size_t total = 0;
    for (int i = 0; i < 1000; i++) { /* far more than memory_limit in all */
        KilnValue result;
        cr_assert(kiln_call(kiln_string("pad"), &(KilnValue){KILN_INT, {.integer = 1000000}}, 1, &result));
        total += result.length;
        kiln_release(result);
    }
    text_printf(output, "%zu", total);
    cr_expect_not(kiln_call(kiln_string("pad"), NULL, 0, NULL));
    cr_expect_not(kiln_call(kiln_string("print_r"), (KilnValue[]){kiln_string("no")}, 1, NULL));
}

Test(calls, a_host_conducts_a_request)
{
    Text output = {0};
    KilnRequest job = request_for("", &output);
    job.conduct = conduct;
    cr_expect_eq(kiln_run(engine, &job), 255);
    cr_expect_str_eq(
        text_chars(&output),
        "1000000000[1! Uncaught ArgumentCountError: Too few arguments to function pad at code:1]");
    cr_expect_not(kiln_call(kiln_string("time"), NULL, 0, NULL));
    text_free(&output);
}

Test(calls, errors_and_statistics)
{
    expect_output("echo $a, @$b;\nset_error_handler(fn() => true); echo $c;",
                  "[2 Undefined variable $a at code:1]");
    expect_output("error_reporting(0);\nf();", "[1! Uncaught Error: Call to undefined function f at code:2]");
    KilnStatistics statistics = kiln_statistics(engine);
    cr_expect(statistics.requests == 2 && statistics.failed_requests == 1 && !statistics.running_requests);
    cr_expect(statistics.phase == KILN_WARMING_UP && statistics.memory_bytes &&
              !statistics.is_code_cache_full);
}

static void *interrupt(void *job)
{
    while (!kiln_interrupt(engine, job))
        sched_yield();
    return NULL;
}

Test(calls, another_thread_interrupts_a_request)
{
    Text output = {0};
    KilnRequest job = request_for("for (;;);", &output);
    cr_expect_not(kiln_interrupt(engine, &job));
    pthread_t thread;
    pthread_create(&thread, NULL, interrupt, &job);
    cr_expect_eq(kiln_run(engine, &job), 255);
    pthread_join(thread, NULL);
    cr_expect_not_null(strstr(text_chars(&output), "[1! The request was interrupted by its host at "));
    expect_output("for ($i = 0; $i < 9; $i++); echo 'well';", "well");
    text_free(&output);
}
