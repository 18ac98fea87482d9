// Finding a command, an action or an object by a few typed letters.
#pragma once

#include "commands/command.h"

// 0 unless every word of `query` is found; more for a better match. Letters' case does not count. A word
// may be part of the title, its initials ("rm" for Root Motion), or part of `about`.
int rgs_search_score(const char *query, const char *title, const char *about);

// The same for a command, which its name, summary and menu also find.
int rgs_search_command(const char *query, const RgsCommand *command);

// Whether the object's label holds each of `words`, which are case-folded.
bool rgs_search_label_has(const RgsDocument *document, RgsId object, char *const *words);

// Whether a form can run the command on the open document.
bool rgs_search_offers(const RgsCommand *command);

// Whether what was typed is a line of a recipe, and no search.
bool rgs_search_is_line(const char *query);
