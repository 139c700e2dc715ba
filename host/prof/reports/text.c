#include "host/prof/reports/reports.h"

static void print_plainly(const char *format, va_list arguments)
{
    Text text = {0};
    text_vprintf(&text, format, arguments);
    for (const uint8_t *at = (const uint8_t *)text_chars(&text); *at; at++) {
        bool is_c1_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0;
        if (*at == '\t')
            fputs("    ", stdout);
        else if (*at < ' ' || *at == 0x7F || is_c1_control)
            fputs("\uFFFD", stdout);
        else
            putchar(*at);
        at += is_c1_control;
    }
    text_free(&text);
}

void print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_plainly(format, arguments);
    va_end(arguments);
}

void print_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_plainly(format, arguments);
    va_end(arguments);
    print_end_of_line();
}

void print_end_of_line(void)
{
    putchar('\n');
}

void print_exit_cause(const json_t *exit)
{
    const char *reason = text_at(exit, "reason");
    print("%s: ", text_at(exit, "op"));
    if (json_object_get(exit, "subject"))
        print_line("%s was expected to be %s, but was %s", text_at(exit, "subject"),
                   text_at(exit, "expected"), text_at(exit, "seen"));
    else if (strcmp(reason, "unseen") == 0)
        print_line("this had not happened before");
    else if (strcmp(reason, "throw") == 0)
        print_line("it threw");
    else
        print_line("a guard failed, with no new type");
}
