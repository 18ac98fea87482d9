// The undo steps as recipe lines, and as a list that can be done again on another document.
#pragma once

#include "tools/session.h"

// The lines of the steps that are done, with no line break after the last.
char *rgs_history_lines(const RgsDocument *document);

// The steps that are done, from `first` on: an array of {"label", "recipe"}.
json_t *rgs_history_steps(const RgsDocument *document, uint32_t first);

// Does such steps, each as an undo step with its label. It stops at the first error, which names the step.
bool rgs_history_replay(RgsDocument *document, const json_t *steps, RgsReport *report, GError **error);

// How many of the steps that are done were in the last save.
uint32_t rgs_history_saved_steps(const RgsSession *session);

// Undoes or redoes until `count` steps are done.
void rgs_history_go_to(RgsSession *session, uint32_t count);

// The start of a step's recipe, for showing: so many lines and characters at most, and a count of the rest.
char *rgs_history_excerpt(const RgsStep *step, uint32_t lines, uint32_t characters);
