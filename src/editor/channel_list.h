// The channel box's rows: shown by channel_list.c, and worked with the mouse by channel_pointer.c.
#pragma once

#include "editor/channel_row.h"
#include "editor/inline_entry.h"

typedef struct RgsChannelList {
    RgsSession *session;
    GtkWidget *box; // Holds the rows, and has the keyboard.
    GtkWidget *overlay;
    GtkWidget *scroller;
    GArray *rows;  // RgsRow
    GArray *views; // RgsRowView, one for each.
    RgsInlineEntry *entry;
    const char *edited; // The row that was last typed in, or chosen for.
} RgsChannelList;

GtkWidget *rgs_channel_list_new(RgsEditor *editor);
void rgs_channel_list_add_pointer(RgsChannelList *list);

// The row at a height of the box: 0 above the first, and their count below the last.
uint32_t rgs_channel_list_row_at(const RgsChannelList *list, double y);

// The row's title, field or key at that distance from the box's left.
const GtkWidget *rgs_channel_list_part_at(const RgsChannelList *list, uint32_t row, double x);

// What a click on a field does: a number opens for typing, a switch flips, and a choice shows its list.
void rgs_channel_list_edit(RgsChannelList *list, uint32_t row);

void rgs_channel_list_show_menu(const RgsChannelList *list, double x, double y);
