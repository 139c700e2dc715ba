#include "ext/standard/encoding/code_page.h"

#include "base/map.h"

#include <iconv.h>
#include <pthread.h>

static CodePage *load_code_page(const char *iconv_name)
{
    CodePage *page = checked_malloc(sizeof(CodePage));
    memset(page, 0xFF, sizeof(*page));
    iconv_t converter = iconv_open("WCHAR_T", iconv_name);
    if ((intptr_t)converter == -1)
        return page;
    for (size_t i = 0; i < COUNT_OF(page->codes); i++) {
        char byte = (char)(0x80 + i);
        char *from = &byte;
        char *to = (char *)&page->codes[i];
        size_t unread = 1;
        size_t room = sizeof(uint32_t);
        iconv(converter, &from, &unread, &to, &room);
        iconv(converter, NULL, NULL, &to, &room); /* some wait for a combining mark */
    }
    iconv_close(converter);
    if (strcmp(iconv_name, "MACINTOSH") == 0) { /* Apple's own table differs in these two */
        page->codes[0xC6 - 0x80] = 0x2206;
        page->codes[0xF0 - 0x80] = 0xF8FF;
    }
    return page;
}

const CodePage *code_page_named(const char *iconv_name)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static Map pages;
    pthread_mutex_lock(&lock);
    CodePage *page = map_get_text(&pages, span_of(iconv_name));
    if (!page) {
        page = load_code_page(iconv_name);
        map_set_text(&pages, span_of(iconv_name), page);
    }
    pthread_mutex_unlock(&lock);
    return page;
}

int code_page_encode(const CodePage *page, uint32_t code)
{
    if (code < 0x80)
        return (int)code;
    for (int i = 0; code != BAD_CHARACTER && i < (int)COUNT_OF(page->codes); i++) {
        if (page->codes[i] == code)
            return 0x80 + i;
    }
    return -1;
}
