// Which nodes are selected, and which rows of the channel box are highlighted. A change ends any gesture.
#pragma once

#include "document/channel.h"
#include "tools/session.h"

typedef enum RgsSelectMode {
    RGS_SELECT_REPLACE,
    RGS_SELECT_ADD,
    RGS_SELECT_TOGGLE,
    RGS_SELECT_REMOVE,
} RgsSelectMode;

// As in Maya: Shift toggles, Ctrl removes, and both add.
RgsSelectMode rgs_select_mode_for(bool shift, bool control);

// The last node that is added becomes the lead. Ids that are no nodes are passed over.
void rgs_selection_change(RgsSession *session, const RgsId *nodes, uint32_t count, RgsSelectMode mode);

// RGS_NONE if nothing is selected.
RgsId rgs_selection_lead(const RgsSession *session);

// Rows go by channel name, so they stay highlighted from one selection to the next.
void rgs_highlights_set(RgsSession *session, const char *const *names, uint32_t count);
bool rgs_highlights_have(const RgsSession *session, const char *name);

// The channels (RgsChannel) of the selected nodes that are not hidden, node by node. With `only_highlighted`,
// just those in highlighted rows, unless the lead has no such row.
GArray *rgs_selection_channels(const RgsSession *session, bool only_highlighted);
