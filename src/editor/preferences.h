// The window's size and the toggles, to and from the editor's settings.
#pragma once

#include "editor/editor.h"

void rgs_preferences_recall(RgsEditor *editor);
void rgs_preferences_remember(RgsEditor *editor);
