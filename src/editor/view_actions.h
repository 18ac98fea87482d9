// The viewport's actions, for the table in actions.c.
#pragma once

#include "editor/editor.h"

bool rgs_action_has_selection(const RgsSession *session);

void rgs_action_add_node(RgsEditor *editor);
void rgs_action_duplicate_nodes(RgsEditor *editor);
void rgs_action_delete_nodes(RgsEditor *editor);
void rgs_action_frame_all(RgsEditor *editor);

// Actions of which one is always on. The index is an RgsTool, or an RgsViewpoint.
typedef struct RgsActionChoice {
    int (*get)(const RgsEditor *editor);
    void (*set)(RgsEditor *editor, int index);
} RgsActionChoice;

extern const RgsActionChoice rgs_tool_choice;
extern const RgsActionChoice rgs_viewpoint_choice;
