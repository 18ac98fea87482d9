// What a check found in one file, as the JSON of `--json`. Every other kind of report is written from that.
#pragma once

#include "surface/check.h"

enum {
    RGS_CHECK_JSON_VERSION = 1
};

// The rule of the one finding that a model has if it cannot be opened.
#define RGS_RULE_UNREADABLE_FILE "unreadable-file"

// The surface's findings and the level's. Any thread may check a fork.
RgsFindings *rgs_check_all(const RgsDocument *document, RgsCheckOptions options);

// Adds `findings` and `materials`. No finding is accepted yet, and none fails.
void rgs_result_describe(json_t *result, const RgsDocument *document, const RgsFindings *findings);

typedef struct RgsCheckTotals {
    uint64_t files;
    uint64_t passed;
    uint64_t unopened;
    uint64_t findings[RGS_SEVERITY_COUNT]; // Those that are not accepted.
    uint64_t accepted;
    uint64_t failing;
} RgsCheckTotals;

// Decides which findings fail, and with that the file's `status`, and counts them.
RgsCheckTotals rgs_result_judge(json_t *result, bool warnings_fail);

void rgs_totals_add(RgsCheckTotals *sum, const RgsCheckTotals *more);

json_t *rgs_totals_to_json(const RgsCheckTotals *totals);

// "2 errors, 1 not checked, 3 warnings", or "nothing found".
char *rgs_totals_to_text(const RgsCheckTotals *totals);

// Lines for people, one finding after another, but for those that are accepted.
void rgs_result_write_text(const json_t *result, GString *text);

// A member that is a string; "" if it is not.
const char *rgs_result_text(const json_t *object, const char *key);

static inline bool rgs_result_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}
