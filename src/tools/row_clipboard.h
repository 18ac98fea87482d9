// The channel box's values as plain text, with a line such as `translate.x = 1.5` for each row.
#pragma once

#include "tools/session.h"

// The lead's values in the highlighted rows, or else in all. They read back exactly.
char *rgs_rows_copy(const RgsSession *session);

// Sets every selected object alike, as one undo step; an error changes nothing.
//
// With no row highlighted, values go to the rows that they name. With some, only those change: by name if
// each is named, else in order if there is a value for each or one for all, else by name. The text may also
// be bare numbers, such as `1 2,5 3` or `[1, 2.5, 3]`.
bool rgs_rows_paste(RgsSession *session, const char *text, GError **error);
