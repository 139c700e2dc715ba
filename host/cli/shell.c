/* -a: reads statements, and runs each once it is complete. */
#include "host/cli/command.h"

#include <ctype.h>
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char code_name[] = "php shell code";

/* libedit's functions, at a terminal and if it is installed; otherwise NULL. */
typedef struct Editor {
    char *(*readline)(const char *prompt);
    int (*add_history)(const char *line);
    int (*write_history)(const char *path);
    char history_path[PATH_MAX];
} Editor;

static void open_editor(Editor *editor)
{
    void *library = isatty(STDIN_FILENO) ? dlopen("libedit.so.2", RTLD_NOW) : NULL;
    if (!library)
        return;
    int (*read_history)(const char *path);
    *(void **)&read_history = dlsym(library, "read_history");
    *(void **)&editor->readline = dlsym(library, "readline");
    *(void **)&editor->add_history = dlsym(library, "add_history");
    *(void **)&editor->write_history = dlsym(library, "write_history");
    const char *file = getenv("PHP_HISTFILE"), *home = getenv("HOME");
    if (file || home)
        snprintf(editor->history_path, PATH_MAX, "%s%s", file ? file : home, file ? "" : "/.php_history");
    read_history(editor->history_path);
}

/* In malloc memory, without its line break; NULL at the end. */
static char *read_line(const Editor *editor, const char *prompt)
{
    char *line = NULL;
    if (editor->readline) {
        line = editor->readline(prompt);
        if (line && *line) {
            editor->add_history(line);
            editor->write_history(editor->history_path);
        }
        return line;
    }
    fputs(prompt, stdout);
    fflush(stdout);
    if (getline(&line, &(size_t){0}, stdin) < 0) {
        free(line);
        return NULL;
    }
    line[strcspn(line, "\r\n")] = '\0';
    if (!isatty(STDIN_FILENO))
        puts(line);
    fflush(stdout);
    return line;
}

/* Each of these is given the start of a construct, and gives what follows it; NULL if it does not end. */

static const char *skip_past(const char *text, const char *ending)
{
    const char *found = strstr(text, ending);
    return found ? found + strlen(ending) : NULL;
}

static const char *skip_quoted(const char *text)
{
    for (const char *next = text + 1; *next; next += *next == '\\' && next[1] ? 2 : 1) {
        if (*next == *text)
            return next + 1;
    }
    return NULL;
}

static bool is_name_byte(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c & 0x80;
}

static const char *skip_heredoc(const char *text)
{
    const char *label = text + strspn(text, "< \t'\"");
    size_t length = 0;
    while (is_name_byte(label[length]))
        length++;
    for (const char *line = label; length && (line = skip_past(line, "\n"));) {
        line += strspn(line, " \t");
        if (strncmp(line, label, length) == 0 && !is_name_byte(line[length]))
            return line + length;
    }
    return length ? NULL : label;
}

/* The character for the prompt of the next line; or zero, if the code is complete. */
static char find_open_construct(const char *code)
{
    int braces = 0, parentheses = 0;
    char last = ';';
    while (*code) {
        char c = *code, mark = '>';
        bool is_comment = strncmp(code, "//", 2) == 0 || (c == '#' && code[1] != '[');
        if (is_comment) {
            code += strcspn(code, "\n");
            continue;
        }
        if (strncmp(code, "/*", 2) == 0) {
            code = skip_past(code + 2, "*/");
            mark = '*';
            c = ' ';
        } else if (strchr("'\"`", c)) {
            code = skip_quoted(code);
            mark = c;
        } else if (strncmp(code, "?>", 2) == 0) {
            code = skip_past(code, "<?php");
            c = ';';
        } else {
            code = strncmp(code, "<<<", 3) == 0 ? skip_heredoc(code) : code + 1;
        }
        if (!code)
            return mark;
        braces += (c == '{') - (c == '}' && braces);
        parentheses += (c == '(') - (c == ')' && parentheses);
        if (!isspace((unsigned char)c))
            last = c;
    }
    if (parentheses || braces)
        return parentheses ? '(' : '{';
    return last == ';' || last == '}' ? '\0' : '>';
}

/* The line #name=value changes a setting. */
static void write_setting(FILE *code, const char *line)
{
    fputs("ini_set('", code);
    const char *equals = strchr(line, '=');
    for (const char *next = line + 1; *next; next++) {
        if (next == equals)
            fputs("', '", code);
        else
            fprintf(code, "%s%c", strchr("'\\", *next) ? "\\" : "", *next);
    }
    fputs("');", code);
}

/* In malloc memory; NULL when the user has finished. */
static char *read_statement(const Editor *editor)
{
    char *code = NULL;
    size_t length = 0;
    FILE *text = open_memstream(&code, &length);
    char prompt[] = "php > ";
    while (text && prompt[4]) {
        char *line = read_line(editor, prompt);
        if (!line || strcmp(line, "exit") == 0 || strcmp(line, "quit") == 0) {
            free(line);
            break;
        }
        if (!length && line[0] == '#' && line[1] != '[' && strchr(line, '='))
            write_setting(text, line);
        else
            fprintf(text, "%s\n", line);
        free(line);
        fflush(text);
        prompt[4] = find_open_construct(code);
    }
    if (text)
        fclose(text);
    if (!prompt[4])
        return code;
    free(code);
    return NULL;
}

bool shell_write(void *data, const char *bytes, size_t length)
{
    Command *command = data;
    if (length)
        command->is_within_line = bytes[length - 1] != '\n';
    return fwrite(bytes, 1, length, stdout) == length && fflush(stdout) == 0;
}

void shell_conduct(void *data)
{
    Command *command = data;
    Editor editor = {0};
    open_editor(&editor);
    puts("Interactive shell\n");
    KilnOutcome outcome = command->file ? kiln_continue(&(KilnRequest){.path = command->file}) : KILN_RAN;
    for (char *code; outcome != KILN_EXITED && (code = read_statement(&editor)); free(code)) {
        KilnRequest job = request_for_code(code_name, code);
        job.is_interactive = true;
        outcome = kiln_continue(&job);
        if (command->is_within_line)
            shell_write(command, "\n", 1);
    }
}
