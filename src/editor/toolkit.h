// Starting GTK as the editor needs it.
#pragma once

#include <stdbool.h>

// False if there is no display.
bool rgs_toolkit_start(void);
