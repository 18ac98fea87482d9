// The parts of the preview panel.
#pragma once

#include "editor/editor.h"

// A slider with its value beside it.
typedef struct RgsSlider {
    const char *name;
    const char *tooltip;
    double least;
    double most;
    int digits;
    const char *unit;
    void (*set)(void *data, float value); // Only for the user's changes.
    void *data;
} RgsSlider;

GtkWidget *rgs_slider_new(RgsSlider slider);
void rgs_slider_show(GtkWidget *widget, float value);

// It never takes the keyboard. `type` is GTK_TYPE_BUTTON or GTK_TYPE_TOGGLE_BUTTON.
GtkWidget *rgs_preview_button_new(GType type, const char *name, const char *label, const char *tooltip,
                                  GCallback clicked, void *data);

// A row for each of the preview's clips.
GtkWidget *rgs_preview_clips_new(RgsEditor *editor);
