// A drop-down list of texts.
#pragma once

#include <gtk/gtk.h>

// It takes `labels` over. While they are many it has a search, which finds any part of a text; Enter chooses
// the first match.
GtkWidget *rgs_drop_down_new(GtkStringList *labels);

GtkWidget *rgs_drop_down_popup(GtkWidget *list);
