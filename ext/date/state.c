/* What a request keeps: its default zone, and the problems of the last text that it parsed. */
#include "ext/date/date.h"
#include "vm/request/ini.h"

typedef struct DateState {
    Zone zone; /* ZONE_NONE until it is needed */
    ParseProblems last_problems;
} DateState;

static RequestState date_state = {.size = sizeof(DateState)};

static DateState *current_state(void)
{
    return request_state(&date_state);
}

static bool accept_zone_setting(const IniValue *value);

INI_SETTING(ini_date_timezone, .name = "date.timezone", .default_text = "UTC", .extension = "date",
            .accept = accept_zone_setting, .is_applied_at_start = true);

static const char *configured_zone_name(void)
{
    const String *name = ini_string(&ini_date_timezone);
    return zone_rules_named(string_span(name)) ? name->data : "UTC";
}

static bool accept_zone_setting(const IniValue *value)
{
    if (value->text && !zone_rules_named(string_span(value->text))) {
        builtin_warning("Invalid date.timezone value '%s', using '%s' instead", value->text->data,
                        configured_zone_name());
        return false;
    }
    current_state()->zone.kind = ZONE_NONE;
    return true;
}

const Zone *default_zone(void)
{
    Zone *zone = &current_state()->zone;
    if (zone->kind == ZONE_NONE)
        zone_of_region(zone, span_of(configured_zone_name()));
    return zone;
}

Value php_date_default_timezone_get(void)
{
    return value_from_chars(default_zone()->name);
}

Value php_date_default_timezone_set(String *timezone_id)
{
    if (zone_of_region(&current_state()->zone, span_of(timezone_id->data)))
        return value_bool(true);
    builtin_notice("Timezone ID '%s' is invalid", timezone_id->data);
    return value_bool(false);
}

void remember_problems(ParseProblems *problems)
{
    ParseProblems *last = &current_state()->last_problems;
    problems_free(last);
    *last = *problems;
}

static void add_problem_list(Array **result, const ParseProblems *problems, bool errors, String *count_key,
                             String *list_key)
{
    Array *messages = array_empty();
    int64_t count = 0;
    for (size_t i = 0; i < problems->count; i++) {
        const ParseProblem *problem = &problems->items[i];
        if (problem->is_error == errors) {
            array_set_int(&messages, (int64_t)problem->position, value_from_chars(problem->message));
            count++;
        }
    }
    array_set_literal(result, count_key, value_int(count));
    array_set_literal(result, list_key, value_array(messages));
}

void add_problem_fields(Array **result, const ParseProblems *problems)
{
    add_problem_list(result, problems, false, LITERAL("warning_count"), LITERAL("warnings"));
    add_problem_list(result, problems, true, LITERAL("error_count"), LITERAL("errors"));
}

Value php_date_get_last_errors(void)
{
    const ParseProblems *last = &current_state()->last_problems;
    if (!last->count)
        return value_bool(false);
    Array *result = array_empty();
    add_problem_fields(&result, last);
    return value_array(result);
}
