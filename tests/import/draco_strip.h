// A mesh compressed by Draco's own encoder.
#pragma once

#include <glib.h>

G_BEGIN_DECLS

// Vertex i is at (i, i % 2, 0), and each three corners are a triangle. The positions' id is 0.
GBytes *test_draco_mesh(guint vertex_count, const guint *corners, guint corner_count);

// The same, where each three vertices in a row are a triangle.
GBytes *test_draco_strip(guint vertex_count);

G_END_DECLS
