// Working the Level workspace.
#pragma once

#include "ui_gizmo.h"

// The screen's pixel for a point of the world.
graphene_point_t ui_in_world(float x, float y, float z);

// An empty level, from the start page. The dialogs for saving start in the scratch folder `levels`.
RgsEditor *ui_new_level(void);

// Clicks the picker's tile with that title, then the ground.
void ui_place(const char *title, float x, float z);

// Waits for the tile's thumbnail.
void ui_wait_for_tile(const char *title);

// Saves a level that has no file yet as `levels/NAME.glb`, and gives the path.
const char *ui_save_level(const char *name);

// A member of the node's `extras.placable`, as test_json_at gives it.
const char *ui_property(const char *node, const char *property);

vec3s ui_position(const char *node);

void ui_resize(int width, int height);
