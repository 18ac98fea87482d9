// A command's arguments as a form to fill in, and the call that the filled form means.
#pragma once

#include "tools/session.h"

// A flag uses `is_on`. A choice, a clip and a node have `options`, and use `chosen`. The others use `text`.
typedef struct RgsField {
    const RgsArgument *argument;
    bool is_on;
    char *text;         // Empty leaves the argument out.
    GPtrArray *options; // char *: labels.
    GArray *ids;        // RgsId: the clip or node of each option.
    uint32_t chosen;
    bool has_blank;    // The first option leaves the argument out: "All clips" or "Automatic".
    GArray *selection; // RgsId: if there are several selected nodes, what the option after the blank means.
} RgsField;

typedef struct RgsForm {
    const RgsCommand *command;
    uint32_t count;
    RgsField fields[];
} RgsForm;

// Filled with the defaults, the open clip, the time, the selection and the highlighted channels. It holds
// ids, so it is good only until the document changes.
RgsForm *rgs_form_new(const RgsCommand *command, const RgsSession *session);
void rgs_form_free(RgsForm *form);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsForm, rgs_form_free)

void rgs_field_set_text(RgsField *field, const char *text);

// Runs the command with what differs from the defaults. A number may have a decimal comma, and commas part
// channels, except within double quotes. Messages name fields by their titles.
bool rgs_form_run(const RgsForm *form, RgsSession *session, GError **error);
