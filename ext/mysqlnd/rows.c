/*
 * Results. Rows of both protocols are copied from the wire onto a tape in the request's heap, where they
 * count against memory_limit and take about as much room as they did on the wire. A cell is a tag and a
 * payload; a tag below CELL_LONG_TEXT is the length of the text that follows. Values are made at each fetch.
 */
#include "ext/database/row.h"
#include "ext/mysqlnd/mysqlnd.h"
#include "vm/value/number.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { CELL_LONG_TEXT = 252, CELL_NULL, CELL_INT, CELL_FLOAT };
enum { UNFIXED_DECIMALS = 31, SHORT_COLUMN_SIZE = 128 };

/* Where the library puts a column of a prepared statement's row. */
typedef struct ColumnBuffers {
    union {
        uint64_t integer;
        float single;
        double real;
        char text[SHORT_COLUMN_SIZE];
    };
    unsigned long length;
    my_bool is_null;
} ColumnBuffers;

/* Columns */

static char *copy_text(char **room, const char *text, size_t length)
{
    char *copy = *room;
    memcpy(copy, text ? text : "", text ? length : 0);
    copy[length] = '\0';
    *room += length + 1;
    return copy;
}

static size_t length_of(const char *text)
{
    return text ? strlen(text) : 0;
}

MysqlRows *mysqlnd_rows_describe(const MYSQL_FIELD *fields, uint32_t count)
{
    enum { TEXTS_PER_FIELD = 5 };
    MysqlRows *rows = heap_alloc_zeroed(sizeof *rows);
    rows->field_count = count;
    rows->fields_size = count * sizeof *fields;
    for (const MYSQL_FIELD *field = fields; field < fields + count; field++)
        rows->fields_size += length_of(field->name) + length_of(field->org_name) + length_of(field->table) +
                             length_of(field->org_table) + length_of(field->db) + TEXTS_PER_FIELD;
    rows->fields = heap_alloc(rows->fields_size);
    rows->names = array_new(count);
    char *room = (char *)(rows->fields + count);
    for (uint32_t i = 0; i < count; i++) {
        MYSQL_FIELD *field = memcpy(&rows->fields[i], &fields[i], sizeof *field);
        char **texts[TEXTS_PER_FIELD] = {&field->name, &field->org_name, &field->table, &field->org_table,
                                         &field->db};
        for (size_t j = 0; j < TEXTS_PER_FIELD; j++)
            *texts[j] = copy_text(&room, *texts[j], length_of(*texts[j]));
        array_push_reserved(rows->names, value_string(column_name_new(span_of(field->name))));
    }
    return rows;
}

static bool is_integer(const MYSQL_FIELD *field)
{
    switch (field->type) {
    case MYSQL_TYPE_TINY:
    case MYSQL_TYPE_SHORT:
    case MYSQL_TYPE_INT24:
    case MYSQL_TYPE_LONG:
    case MYSQL_TYPE_LONGLONG:
    case MYSQL_TYPE_YEAR: return !(field->flags & ZEROFILL_FLAG);
    default: return false;
    }
}

static bool is_real(const MYSQL_FIELD *field)
{
    return field->type == MYSQL_TYPE_FLOAT || field->type == MYSQL_TYPE_DOUBLE;
}

/* Writing the tape */

static void put_cell(StringBuilder *tape, int tag, const void *payload, size_t size)
{
    char *room = builder_reserve(tape, size + 1);
    *room = (char)tag;
    memcpy(room + 1, payload, size);
    tape->length += size + 1;
}

/* The caller fills it. */
static char *put_room_for_text(StringBuilder *tape, size_t length)
{
    if (length < CELL_LONG_TEXT)
        builder_append_char(tape, (char)length);
    else
        put_cell(tape, CELL_LONG_TEXT, &length, sizeof length);
    char *room = builder_reserve(tape, length + 1);
    tape->length += length;
    return room;
}

static void put_text(StringBuilder *tape, Span text)
{
    memcpy(put_room_for_text(tape, text.length), text.data, text.length);
}

static void put_unsigned(StringBuilder *tape, uint64_t number, bool as_number)
{
    char digits[INT_TEXT_SIZE + 1];
    if (as_number && number <= INT64_MAX)
        put_cell(tape, CELL_INT, &number, sizeof number);
    else
        put_text(tape, (Span){digits, (size_t)snprintf(digits, sizeof digits, "%" PRIu64, number)});
}

static void put_bits(StringBuilder *tape, Span bytes, bool as_number)
{
    uint64_t number = 0;
    for (size_t i = 0; i < bytes.length; i++)
        number = number << 8 | (unsigned char)bytes.data[i];
    put_unsigned(tape, number, as_number);
}

static void put_float(StringBuilder *tape, double number)
{
    put_cell(tape, CELL_FLOAT, &number, sizeof number);
}

/* By way of decimal digits, so that it is the 0.1 that a plain query gives, and not 0.100000001. */
static void put_single(StringBuilder *tape, float number, unsigned decimals)
{
    char digits[128];
    int length = decimals < UNFIXED_DECIMALS ? snprintf(digits, sizeof digits, "%.*f", (int)decimals, number)
                                             : snprintf(digits, sizeof digits, "%.*g", FLT_DIG, number);
    char *comma = strchr(digits, ','); /* of the request's locale */
    if (comma)
        *comma = '.';
    put_float(tape, float_parse((Span){digits, (size_t)length}, NULL));
}

static void put_plain_cell(StringBuilder *tape, const MYSQL_FIELD *field, Span text, bool as_number)
{
    Value number = as_number && text.data && is_integer(field) ? numeric_value(text) : value_undef();
    if (!text.data)
        builder_append_char(tape, (char)CELL_NULL);
    else if (field->type == MYSQL_TYPE_BIT)
        put_bits(tape, text, as_number);
    else if (number.type == TYPE_INT)
        put_cell(tape, CELL_INT, &number.integer, sizeof number.integer);
    else if (as_number && is_real(field))
        put_float(tape, float_parse(text, NULL));
    else
        put_text(tape, text);
}

/* Plain queries */

MysqlRows *mysqlnd_rows_of_query(MysqlLink *link)
{
    MYSQL *handle = link->handle;
    if (!handle || handle->status != MYSQL_STATUS_GET_RESULT || link->speaker != link || !handle->fields)
        return NULL;
    MysqlRows *rows = mysqlnd_rows_describe(handle->fields, handle->field_count);
    rows->plain = mariadb.mysql_use_result(handle);
    if (rows->plain) {
        rows->link = link;
        link->count++;
        link->streaming = rows;
    }
    return rows;
}

static void end_plain(MysqlRows *rows)
{
    MysqlLink *link = rows->link;
    mariadb.mysql_free_result(rows->plain);
    rows->plain = NULL;
    rows->link = NULL;
    link->streaming = NULL;
    mysqlnd_link_release(link);
}

/* Gives 1 for a row, 0 at the end and -1 after an error. */
static int receive_plain(MysqlRows *rows, bool is_wanted)
{
    MysqlLink *link = rows->link;
    MYSQL_ROW cells = mariadb.mysql_fetch_row(rows->plain);
    if (!cells) {
        bool has_failed = mariadb.mysql_errno(link->handle) && !mysqlnd_check(link, false);
        if (!has_failed && rows->is_buffered)
            link->affected_rows = (int64_t)rows->count;
        end_plain(rows);
        return -has_failed;
    }
    const unsigned long *lengths = mariadb.mysql_fetch_lengths(rows->plain);
    for (uint32_t i = 0; i < rows->field_count && is_wanted; i++)
        put_plain_cell(&rows->tape, &rows->fields[i], (Span){cells[i], lengths[i]},
                       link->options.has_native_numbers);
    return 1;
}

/* Prepared statements */

MysqlRows *mysqlnd_rows_of_statement(MysqlStatement *statement)
{
    MysqlRows *rows = mysqlnd_rows_describe(statement->handle->fields, statement->handle->field_count);
    MYSQL_BIND *bindings = heap_alloc(rows->field_count * sizeof *bindings);
    rows->statement = statement;
    rows->buffers = heap_alloc_zeroed(rows->field_count * sizeof *rows->buffers);
    for (uint32_t i = 0; i < rows->field_count; i++) {
        const MYSQL_FIELD *field = &rows->fields[i];
        ColumnBuffers *buffers = &rows->buffers[i];
        bindings[i] = (MYSQL_BIND){.buffer_type = is_integer(field) ? MYSQL_TYPE_LONGLONG
                                                  : is_real(field)  ? field->type
                                                                    : MYSQL_TYPE_STRING,
                                   .buffer = buffers->text,
                                   .buffer_length = sizeof buffers->text,
                                   .length = &buffers->length,
                                   .is_null = &buffers->is_null,
                                   .is_unsigned = (my_bool)((field->flags & UNSIGNED_FLAG) != 0)};
    }
    mariadb.mysql_stmt_bind_result(statement->handle, bindings);
    heap_free(bindings, rows->field_count * sizeof *bindings);
    return rows;
}

static void put_long_column(MysqlRows *rows, uint32_t column)
{
    unsigned long length = rows->buffers[column].length;
    MYSQL_BIND binding = {.buffer_type = MYSQL_TYPE_STRING,
                          .buffer = put_room_for_text(&rows->tape, length),
                          .buffer_length = length};
    mariadb.mysql_stmt_fetch_column(rows->statement->handle, &binding, column, 0);
}

static void put_binary_cell(MysqlRows *rows, uint32_t column)
{
    const MYSQL_FIELD *field = &rows->fields[column];
    const ColumnBuffers *cell = &rows->buffers[column];
    if (cell->is_null)
        builder_append_char(&rows->tape, (char)CELL_NULL);
    else if (is_integer(field) && field->flags & UNSIGNED_FLAG)
        put_unsigned(&rows->tape, cell->integer, true);
    else if (is_integer(field))
        put_cell(&rows->tape, CELL_INT, &cell->integer, sizeof cell->integer);
    else if (field->type == MYSQL_TYPE_FLOAT)
        put_single(&rows->tape, cell->single, field->decimals);
    else if (field->type == MYSQL_TYPE_DOUBLE)
        put_float(&rows->tape, cell->real);
    else if (cell->length >= sizeof cell->text)
        put_long_column(rows, column);
    else if (field->type == MYSQL_TYPE_BIT)
        put_bits(&rows->tape, (Span){cell->text, cell->length}, true);
    else
        put_text(&rows->tape, (Span){cell->text, cell->length});
}

/* From the packet that ends the rows, of which the library reads only the first byte. */
static void read_warning_count(MYSQL *connection)
{
    enum { END_MARK = 254 };
    const unsigned char *packet = connection->net.read_pos;
    if (packet[0] == END_MARK)
        connection->warning_count = packet[1] | (unsigned)packet[2] << 8;
}

/* As receive_plain. */
static int receive_binary(MysqlRows *rows, bool is_wanted)
{
    MysqlStatement *statement = rows->statement;
    int status = statement->handle->mysql ? mariadb.mysql_stmt_fetch(statement->handle) : 1;
    if (status == 0 || status == MYSQL_DATA_TRUNCATED) {
        for (uint32_t i = 0; i < rows->field_count && is_wanted; i++)
            put_binary_cell(rows, i);
        return 1;
    }
    rows->statement = NULL;
    if (status == MYSQL_NO_DATA && !statement->handle->cursor_exists)
        read_warning_count(statement->link->handle);
    if (status == MYSQL_NO_DATA && rows->is_buffered)
        statement->affected_rows = statement->link->affected_rows = (int64_t)rows->count;
    return status == MYSQL_NO_DATA ? 0 : mysqlnd_statement_fail(statement) - 1;
}

/* Both */

static int receive(MysqlRows *rows, bool is_wanted)
{
    return rows->plain       ? receive_plain(rows, is_wanted)
           : rows->statement ? receive_binary(rows, is_wanted)
                             : 0;
}

bool mysqlnd_rows_buffer(MysqlRows *rows)
{
    if (!rows->is_buffered)
        rows->offset = rows->tape.length = rows->count = 0;
    rows->is_buffered = true;
    for (;; rows->count++) {
        size_t start = rows->tape.length;
        int status = receive(rows, true);
        if (status <= 0)
            return status == 0;
        builder_append(&rows->starts, (Span){(const char *)&start, sizeof start});
    }
}

static Value read_cell(const char **at)
{
    size_t length = (unsigned char)*(*at)++;
    Value number = length == CELL_INT ? value_int(0) : value_float(0);
    switch (length) {
    case CELL_NULL: return value_null();
    case CELL_INT:
    case CELL_FLOAT:
        memcpy(&number.integer, *at, sizeof number.integer);
        *at += sizeof number.integer;
        return number;
    case CELL_LONG_TEXT:
        memcpy(&length, *at, sizeof length);
        *at += sizeof length;
        break;
    default: break;
    }
    *at += length;
    return value_from_span((Span){*at - length, length});
}

Array *mysqlnd_rows_next(MysqlRows *rows)
{
    if (!rows->is_buffered) {
        rows->offset = rows->tape.length = 0;
        rows->count += receive(rows, true) > 0;
    }
    if (rows->offset == rows->tape.length)
        return NULL;
    const char *tape = builder_span(&rows->tape).data, *at = tape + rows->offset;
    Array *row = array_new(rows->field_count);
    for (uint32_t i = 0; i < rows->field_count; i++)
        array_push_reserved(row, read_cell(&at));
    rows->offset = (size_t)(at - tape);
    return row;
}

bool mysqlnd_rows_seek(MysqlRows *rows, uint64_t index)
{
    rows->offset = rows->tape.length;
    if (index < rows->count)
        memcpy(&rows->offset, builder_span(&rows->starts).data + index * sizeof(size_t), sizeof(size_t));
    return index < rows->count;
}

void mysqlnd_rows_finish(MysqlRows *rows)
{
    if (rows->statement && rows->statement->handle->cursor_exists)
        rows->statement = NULL; /* they wait on the server, and are in nobody's way */
    while (receive(rows, false) > 0)
        continue;
}

void mysqlnd_rows_free(MysqlRows *rows)
{
    if (!rows)
        return;
    mysqlnd_rows_finish(rows);
    if (rows->buffers)
        heap_free(rows->buffers, rows->field_count * sizeof *rows->buffers);
    heap_free(rows->fields, rows->fields_size);
    array_release(rows->names);
    builder_discard(&rows->tape);
    builder_discard(&rows->starts);
    heap_free(rows, sizeof *rows);
}
