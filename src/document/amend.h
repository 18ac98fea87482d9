// A change that is no undo step.
#pragma once

#include "document/document.h"

// Ends the transaction, and leaves the history and the revision as they are. It may only have edited objects
// whose content no step edits, such as images that follow their files.
void rgs_document_amend(RgsDocument *document);
