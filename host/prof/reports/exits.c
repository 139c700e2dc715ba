#include "host/prof/reports/reports.h"

json_t *exits_report(const Profile *profile, size_t limit)
{
    json_t *rows = json_array();
    uint64_t total = 0;
    vec_each(each, &profile->functions) {
        const Function *function = *each;
        total = add_counts(total, function->exit_count);
        vec_each(exit, &function->exits) {
            json_t *row = json_pack("{so ss ss*}", "id", json_count(function->id), "function", function->name,
                                    "file", function->file ? function->file->path : NULL);
            json_object_update_new(row, exit_json(exit));
            json_array_append_new(rows, row);
        }
    }
    size_t places = json_array_size(rows);
    return json_pack("{so so so}", "total", json_count(total), "places", json_count(places), "exits",
                     ranked_by(rows, "count", limit));
}

void print_exits(const json_t *report)
{
    print_line("%.0f side exits at %.0f places", number_at(report, "total"), number_at(report, "places"));
    json_each(exit, json_object_get(report, "exits")) {
        print_end_of_line();
        print_line("%9.0f  %-6s  %s  %s:%.0f", number_at(exit, "count"), text_at(exit, "reason"),
                   text_at(exit, "function"), text_at(exit, "file"), number_at(exit, "line"));
        print("%19s", "");
        print_exit_cause(exit);
    }
}
