// Moving the camera with the pointer. Every step is relative to the camera's distance, so that a flea and a
// city handle alike.
#pragma once

#include "render/camera.h"

typedef enum RgsButton {
    RGS_BUTTON_LEFT = 1,
    RGS_BUTTON_MIDDLE,
    RGS_BUTTON_RIGHT,
} RgsButton;

typedef struct RgsModifiers {
    bool shift;
    bool control;
    bool alt;
} RgsModifiers;

typedef enum RgsNavigation {
    RGS_NAVIGATE_NONE,
    RGS_NAVIGATE_ORBIT,
    RGS_NAVIGATE_PAN,
    RGS_NAVIGATE_ZOOM,
    RGS_NAVIGATE_LOOK, // The eye stays where it is.
} RgsNavigation;

// Alt with each button as in Maya. Window managers often take that, so the middle button does all three too,
// and the right one pans.
RgsNavigation rgs_navigation_for(RgsButton button, RgsModifiers modifiers);

// The same for a camera that flies, but it looks round in place of orbiting, and with the right button too,
// as in game editors.
RgsNavigation rgs_navigation_in_flight(RgsButton button, RgsModifiers modifiers);

// How far the camera goes for `way`: strides to its right, straight up, and backward.
vec3s rgs_navigation_flight(const RgsCamera *camera, vec3s way);

// The camera after a drag from `start`. `offset` is in pixels, right and down, of a picture `height` high.
RgsCamera rgs_navigation_drag(RgsCamera start, RgsNavigation navigation, vec2s offset, float height);

// Positive `steps` of the wheel move away.
RgsCamera rgs_navigation_zoom(RgsCamera camera, float steps);

// The last three are orthographic, from +Z, +X and +Y. An orbit leads from them back to perspective.
typedef enum RgsViewpoint {
    RGS_VIEWPOINT_PERSPECTIVE,
    RGS_VIEWPOINT_FRONT,
    RGS_VIEWPOINT_SIDE,
    RGS_VIEWPOINT_TOP,
} RgsViewpoint;

RgsCamera rgs_navigation_look_from(RgsCamera camera, RgsViewpoint viewpoint);
RgsViewpoint rgs_navigation_viewpoint(RgsCamera camera);
