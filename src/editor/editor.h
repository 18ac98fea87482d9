// One window and what its panels share. Panels never call each other: each reads the session, changes it, and
// follows it with rgs_editor_follow. All of it belongs to the main thread.
#pragma once

#include "tools/drafts.h"
#include "tools/settings.h"
#include "tools/stage.h"

#include <gtk/gtk.h>

typedef struct RgsEditor RgsEditor;

struct RgsEditor {
    RgsSession *session;
    RgsStage *stage;
    struct RgsGraph *graph;
    struct RgsCalibrator *calibrator;
    GActionMap *actions;
    RgsFolders folders;
    GKeyFile *settings; // Written when the editor is freed.
    RgsDrafts *drafts;
    GtkWindow *window;                 // NULL once it is closed.
    void (*after_saving)(RgsEditor *); // What the user was about to do when asked about unsaved changes.
    char *next_path;                   // The file, or the built-in level, that they were about to open.
};

// The window is not shown yet. Call rgs_toolkit_start first. The folders' paths must outlast the editor.
RgsEditor *rgs_editor_new(RgsReadOptions read_options, RgsFolders folders);

// Closes the window, without asking, if it is still open.
void rgs_editor_free(RgsEditor *editor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsEditor, rgs_editor_free)

// Calls `listener` now, with all of `wanted`, and then on each such change until `widget` is destroyed.
void rgs_editor_follow(RgsEditor *editor, GtkWidget *widget, RgsChange wanted, RgsSessionListener listener,
                       void *data);

// For a part of the window that the Level workspace hides. There, its followers hear of changes only with the
// next toggle or document, so that a large level is not searched for bones and keys after every edit.
void rgs_editor_rest_in_levels(GtkWidget *widget);
