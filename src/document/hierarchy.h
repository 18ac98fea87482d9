// Telling a change of the hierarchy from one of values, which spares a walk over all nodes after most edits.
#pragma once

#include "document/document.h"

// It grows, before listeners are told, when nodes come, go or move in the tree; when one gains or loses its
// mesh or morph weights; and when a control, a skin or a scene changes.
uint64_t rgs_hierarchy_revision(const RgsDocument *document);

// For the document: whether those two versions of an object, of which either may be NULL, differ so.
bool rgs_hierarchy_differs(RgsKind kind, const RgsObject *first, const RgsObject *second);
