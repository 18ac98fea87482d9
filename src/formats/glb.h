// The GLB container: a header, a JSON chunk, a binary chunk, and perhaps others.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct RgsGlb {
    GBytes *json;
    GBytes *binary; // NULL if there is none.
    GBytes *rest;   // The chunks after those, with their headers; NULL if there are none.
} RgsGlb;

bool rgs_glb_is(GBytes *file);

// The parts share the file's bytes. End them with rgs_glb_clear, after a failure too.
bool rgs_glb_split(GBytes *file, RgsGlb *parts, GError **error);
void rgs_glb_clear(RgsGlb *parts);

GBytes *rgs_glb_join(const RgsGlb *parts, GError **error);
