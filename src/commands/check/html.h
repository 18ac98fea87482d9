// Results as one page that needs no other file and runs no script.
#pragma once

#include "commands/check/checked.h"
#include "commands/check/markup.h"
#include "commands/check/result.h"

// Use it on one thread.
typedef struct RgsHtmlReport RgsHtmlReport;

RgsHtmlReport *rgs_html_report_new(const char *path, const RgsProfile *profile, GError **error);
void rgs_html_report_free(RgsHtmlReport *report);

// For one that was checked with masks, and has been judged. `totals` are its own.
void rgs_html_report_add(RgsHtmlReport *report, const RgsChecked *checked, const RgsCheckTotals *totals);

bool rgs_html_report_finish(RgsHtmlReport *report, const RgsCheckTotals *totals, GError **error);
