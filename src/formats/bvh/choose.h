// Which of a document's nodes become the joints of a BVH file.
#pragma once

#include "document/clip.h"

// RgsId, each followed by its descendants: the joints of skins, whatever lies between them, and what `clip`
// moves above them. With no skin, all nodes. `clip` may be NULL.
GArray *rgs_bvh_choose_nodes(const RgsDocument *document, const RgsClip *clip);

// As many frames a second as its keys have.
double rgs_bvh_choose_rate(const RgsClip *clip);
