// Taking joints out of a skin, with the vertex data that counts on their numbers.
#pragma once

#include "document/node.h"

// `is_gone` has a flag for each node slot. A vertex that followed a joint that goes follows its nearest
// ancestor in the skin instead, and is counted in `reweighted`; it is an error if there is none. The skin may
// be left without joints.
bool rgs_skin_drop_joints(RgsDocument *document, RgsId skin, const bool *is_gone, uint64_t *reweighted,
                          GError **error);
