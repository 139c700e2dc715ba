#pragma once

/*
 * Hands libunwind the unwind tables of all that is loaded now, and keeps that loaded. By itself it takes the
 * loader's lock at each lookup and, on arm64, also reads the library's file.
 */
void library_tables_register(void);
