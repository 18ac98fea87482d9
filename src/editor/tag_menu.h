// A button that offers every tag, so that none has to be typed or remembered.
#pragma once

#include "tools/session.h"

#include <gtk/gtk.h>

GtkWidget *rgs_tag_menu_new(RgsSession *session, const char *name, const char *tip,
                            void (*choose)(void *data, const char *tag), void *data);
