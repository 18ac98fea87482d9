// Working the viewport's gizmo.
#pragma once

#include "ui.h"

// The screen's pixel for one of the viewport.
graphene_point_t ui_in_viewport(vec2s pixel);

// Holds the gizmo's upward arrow, and moves it. The button stays down.
void ui_start_lifting(float pixels);
