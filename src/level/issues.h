// What is wrong with a level.
#pragma once

#include "surface/findings.h"

// Appends them; a document without placables has none. Their rules start with "level-".
void rgs_level_find_issues(const RgsDocument *document, RgsFindings *findings);

// Lets a search after each edit skip the nodes that have not changed. It follows any document by itself.
typedef struct RgsIssueMemory RgsIssueMemory;

RgsIssueMemory *rgs_issue_memory_new(void);
void rgs_issue_memory_free(RgsIssueMemory *memory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsIssueMemory, rgs_issue_memory_free)

// The same findings. A node that it has seen must not be changed in place, so never call it within a command.
void rgs_level_find_issues_again(RgsIssueMemory *memory, const RgsDocument *document, RgsFindings *findings);
