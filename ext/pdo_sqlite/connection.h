/*
 * Connections that go on to another request. Opening one, reading the schema and compiling a page's queries
 * take longer than running them. So a server keeps a connection that has done nothing but read, with its
 * compiled statements, and hands it out again while the file is unchanged. No program can tell it from a
 * new one.
 */
#pragma once

#include "ext/sqlite3/engine.h"

/* A kept one, or else one without a handle, for the caller to open. */
SqliteDatabase *sqlite_connection_for(const char *name, int flags);
/* Whether it was kept, and so is the caller's no more. Otherwise the caller closes and then frees it. */
bool sqlite_connection_keep(SqliteDatabase *database);
void sqlite_connection_free(SqliteDatabase *database);

/* A statement that was compiled from this text before, or NULL. */
sqlite3_stmt *sqlite_connection_take_statement(SqliteDatabase *database, const String *sql);
/* Keeps or finalizes it. It may be NULL. */
void sqlite_connection_give_statement(SqliteDatabase *database, sqlite3_stmt *statement);
