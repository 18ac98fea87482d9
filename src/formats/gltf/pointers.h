// Animation of materials, which is kept but not played.
#pragma once

#include "document/document.h"

// Removes the tracks that animate a member of a map that an edit took out, such as its transform: a pointer
// must lead to something. The document is in a transaction.
void rgs_gltf_drop_dangling_pointers(RgsDocument *document);
