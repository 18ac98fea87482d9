// The parts of the property panel.
#pragma once

#include "document/placable.h"
#include "editor/inline_entry.h"

typedef struct RgsPropertyPanel {
    RgsEditor *editor;
    GtkWidget *body; // Takes the keyboard after typing.
    RgsInlineEntry *entry;
    const char *typed; // The channel that the entry is open for; NULL for the node's name.
    GArray *controls;  // RgsPropertyControl
} RgsPropertyPanel;

// A widget that shows a channel of the lead.
typedef struct RgsPropertyControl {
    GtkWidget *widget;
    RgsChannel channel;
    void (*show)(GtkWidget *widget, const RgsSession *session, RgsChannel channel);
} RgsPropertyControl;

// A field, named `property-CHANNEL`: a click types in it, and a drag sideways changes a number.
GtkWidget *rgs_property_field_new(RgsPropertyPanel *panel, RgsChannel channel);

// Whatever suits the field's kind, which has channels.
GtkWidget *rgs_property_control_new(RgsPropertyPanel *panel, const RgsNode *node, const RgsField *field);

// The node's targets as they are now, with buttons to link, unlink and press.
GtkWidget *rgs_property_links_new(RgsEditor *editor, const RgsNode *node, const RgsField *field);
