// Dialogs and the style sheet: the parts of GTK that change from version to version.
#pragma once

#include "editor/editor.h"

void rgs_style_load(void);

// A modal window with `content` above a row of buttons, of which Cancel is there already. Escape closes it.
// Add the other buttons, then present it.
GtkWindow *rgs_dialog_new(RgsEditor *editor, const char *title, GtkWidget *content);

// One that asks `question`, with `detail` below it.
GtkWindow *rgs_dialog_question_new(RgsEditor *editor, const char *title, const char *question,
                                   const char *detail);

// Closes the dialog that holds `widget`.
void rgs_dialog_close(GtkWidget *widget);

// Enter presses the default button. Closing the dialog is up to the button's handler, which is not called
// while the session is busy.
GtkWidget *rgs_dialog_add_button(GtkWindow *dialog, const char *label, bool is_default);

typedef enum RgsFileKind {
    RGS_FILES_MODELS,
    RGS_FILES_RECIPES,
    RGS_FILES_IMAGES,
    RGS_FILES_TEXTURE_FOLDER,
    RGS_FILES_SHADERS,
    RGS_FILES_PROFILES,
    RGS_FILES_LIBRARY,
    RGS_FILES_LEVEL_FOLDER,
    RGS_FILES_KIT,
    RGS_FILES_TYPES,
    RGS_FILES_CHARACTERS,
    RGS_FILES_ANY_MODELS, // Those that can only be opened, too.
    RGS_FILES_CLIPS,
    RGS_FILES_MAPPINGS,
} RgsFileKind;

// Called only if a file was chosen.
typedef void (*RgsFileChosen)(RgsEditor *editor, const char *path);

void rgs_dialog_choose_to_open(RgsEditor *editor, RgsFileKind kind, RgsFileChosen chosen);
void rgs_dialog_choose_to_save(RgsEditor *editor, RgsFileKind kind, RgsFileChosen chosen);

// Opening any number of files. The paths end with NULL.
typedef void (*RgsFilesChosen)(RgsEditor *editor, const char *const *paths);
void rgs_dialog_choose_many(RgsEditor *editor, RgsFileKind kind, RgsFilesChosen chosen);

// Opening, for a panel. `data` must last as long as the window.
void rgs_dialog_choose_for(RgsEditor *editor, RgsFileKind kind, void (*chosen)(void *data, const char *path),
                           void *data);

// The same, with `name` filled in.
void rgs_dialog_choose_to_save_as(RgsEditor *editor, RgsFileKind kind, const char *name,
                                  RgsFileChosen chosen);
