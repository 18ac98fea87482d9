// Working the channel box. Its parts are named as editor/channel_row.h says.
#pragma once

#include "ui.h"

// A is at x = 1 and B at x = 4. Both are selected, and A is the lead.
RgsSession *ui_open_pair(void);

// Presses Ctrl+S, and gives a member of the file as test_json_at does.
const char *ui_saved(const RgsSession *session, const char *member);

const char *ui_channel_text(const char *field);

// Whether the row is "keyed", "mixed", "highlighted" and so on.
bool ui_channel_is(const char *title, const char *style);

// So far right of the start of a part.
graphene_point_t ui_channel_point(const char *field, float pixels);

void ui_channel_type(const char *field, const char *text);
void ui_channel_scrub(const char *field, float pixels, const char *modifier);
void ui_channel_highlight(const char *first, const char *last);

// From the right-click menu.
void ui_channel_choose(const char *row, const char *item);
