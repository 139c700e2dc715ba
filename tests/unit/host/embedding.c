/* Requests as an embedding host sees them: one after another, and many at once. */
#include "base/text.h"
#include "host/kiln.h"

#include <criterion/criterion.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static KilnEngine *engine;

static void start_engine(void)
{
    engine = kiln_engine_new();
    kiln_engine_set(engine, "fatal_error_backtraces", "0");
}

static void stop_engine(void)
{
    kiln_thread_exit();
    kiln_engine_free(engine);
}

TestSuite(embedding, .init = start_engine, .fini = stop_engine);

static bool collect(void *data, const char *bytes, size_t length)
{
    text_append(data, (Span){bytes, length});
    return true;
}

static int run(const char *code, Text *output)
{
    KilnRequest job = {"code",
                       code,
                       strlen(code),
                       .starts_as_code = true,
                       .write_output = collect,
                       .write_error = collect,
                       .writer_data = output};
    return kiln_run(engine, &job);
}

static void expect_run(const char *code, int status, const char *expected)
{
    Text output = {0};
    cr_expect_eq(run(code, &output), status, "%s", code);
    cr_expect_str_eq(text_chars(&output), expected);
    text_free(&output);
}

Test(embedding, a_process_has_one_engine)
{
    cr_assert_null(kiln_engine_new());
}

Test(embedding, exit_statuses)
{
    expect_run("echo 'a';", 0, "a");
    expect_run("echo 'a'; exit(3);", 3, "a");
    expect_run("exit('b');", 0, "b");
    expect_run("echo ;", 255, "\nParse error: syntax error, unexpected token \";\" in code on line 1\n");
}

Test(embedding, errors_stay_in_order_with_output)
{
    expect_run("echo 'a'; error_log('b'); echo 'c';", 0, "ab\nc");
}

Test(embedding, settings_take_expressions_and_report_mistakes)
{
    cr_assert_null(kiln_engine_configure(engine, "error_reporting = E_ALL & ~E_NOTICE\nprecision = 3"));
    cr_assert_not_null(kiln_engine_configure(engine, "precision = (3"));
    expect_run("echo error_reporting() === (E_ALL & ~E_NOTICE), ' ', M_PI;", 0, "1 3.14");
}

Test(embedding, a_request_leaves_nothing_to_the_next)
{
    const char *inspect = "echo json_encode([function_exists('f'), class_exists('C'), defined('K'), "
                          "isset($g), ini_get('precision'),"
                          "getenv('KILN_TEST'), getcwd() === '/dev', ob_get_level(), get_error_handler(), "
                          "spl_object_id(new stdClass),"
                          "(int) fopen('php://memory', 'r'), in_array('file', stream_get_wrappers())]);";
    const char *clean = "[false,false,false,false,\"14\",false,false,0,null,1,5,true]";
    expect_run(inspect, 0, clean);
    expect_run(
        "function f() {} class C {} const K = 1; $g = new C; ini_set('precision', 3); putenv('KILN_TEST=1');"
        "chdir('/dev'); ob_start(); set_error_handler('f'); $h = fopen('null', 'r'); "
        "stream_wrapper_unregister('file');",
        0, "");
    expect_run(inspect, 0, clean);
}

Test(embedding, a_name_may_mean_something_else_in_each_request)
{
    expect_run("function f() { return 1; } class C { const K = 'a'; } echo f(), C::K;", 0, "1a");
    expect_run("function f() { return 2; } class C { const K = 'b'; } echo f(), C::K;", 0, "2b");
}

Test(embedding, a_request_follows_a_fatal_error)
{
    for (int round = 0; round < 2; round++) {
        Text output = {0};
        cr_expect_eq(run("ini_set('memory_limit', '8M'); function f() { f(); } f();", &output), 255);
        cr_expect_not_null(strstr(text_chars(&output), "Allowed memory size of 8388608 bytes exhausted"));
        text_free(&output);
        expect_run("echo ini_get('memory_limit');", 0, "128M");
    }
}

static void write_file(const char *path, const char *contents)
{
    FILE *file = fopen(path, "w");
    cr_assert(file && fputs(contents, file) >= 0 && fclose(file) == 0);
}

Test(embedding, a_changed_file_is_compiled_again)
{
    char path[] = "/tmp/kiln-test-XXXXXX";
    close(mkstemp(path));
    Text code = {0};
    text_printf(&code, "include '%s';", path);
    write_file(path, "<?php echo 1;");
    expect_run(text_chars(&code), 0, "1");
    write_file(path, "<?php echo 2;");
    expect_run(text_chars(&code), 0, "2");
    unlink(path);
    text_free(&code);
}

enum { THREAD_COUNT = 4, REQUESTS_PER_THREAD = 50 };

static void *serve(void *failures)
{
    const char *code =
        "class Counter { static $n = 0; static function add($k) { return self::$n += $k; } }"
        "define('STEP', 2); ini_set('precision', 5); $queue = new SplQueue;"
        "for ($i = 0; $i < 500; $i++) { $queue[] = Counter::add(STEP); }"
        "echo array_sum(iterator_to_array($queue)), ' ', 1 / 3, preg_replace('/a+/', 'b', ' aa');";
    for (int i = 0; i < REQUESTS_PER_THREAD; i++) {
        Text output = {0};
        *(int *)failures += run(code, &output) != 0 || strcmp(text_chars(&output), "250500 0.33333 b") != 0;
        text_free(&output);
    }
    kiln_thread_exit();
    return NULL;
}

Test(embedding, threads_share_code_and_nothing_else)
{
    pthread_t threads[THREAD_COUNT];
    int failures[THREAD_COUNT] = {0};
    for (int i = 0; i < THREAD_COUNT; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, serve, &failures[i]), 0);
    for (int i = 0; i < THREAD_COUNT; i++) {
        pthread_join(threads[i], NULL);
        cr_expect_eq(failures[i], 0);
    }
}

Test(embedding, a_cached_class_follows_what_each_request_declares)
{
    char path[] = "/tmp/kiln-class-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    fputs("<?php class Child extends Base implements Countable { const LIMIT = SIZE * 2; static $calls = 0;"
          " function make(): Made { return new Made; } function count() { return self::LIMIT + "
          "self::$calls++; } }",
          file);
    fclose(file);
    const struct {
        const char *declarations;
        int status;
        const char *expected;
    } requests[] = {
        {"const SIZE = 1; class Base { public $a = 1; }", 0, "deprecated 2 3 {\"a\":1}"},
        {"const SIZE = 1; class Base { public $a = 1; }", 0, "deprecated 2 3 {\"a\":1}"},
        {"const SIZE = 5; class Base { public $b = 2; }", 0, "deprecated 10 11 {\"b\":2}"},
        {"const SIZE = 1; class Base { function make(): Base {} } class Made extends Base {}", 0,
         "deprecated 2 3 {}"},
        {"const SIZE = 1; class Base { function make(): Base {} } class Made {}", 255, ""},
        {"const SIZE = 1; final class Base {}", 255, ""},
        {"const SIZE = 1; final class Base {}", 255, ""},
    };
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        Text code = {0};
        text_printf(&code,
                    "error_reporting(0); set_error_handler(fn() => print 'deprecated '); %s require '%s';"
                    " $child = new Child; echo count($child), ' ', count($child), ' ', json_encode($child);",
                    requests[i].declarations, path);
        expect_run(text_chars(&code), requests[i].status, requests[i].expected);
        text_free(&code);
    }
    unlink(path);
}
