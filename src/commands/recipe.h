// Recipes: commands as text, one a line. In `name:2: ...`, which starts an error, `name` is the caller's word
// for the text, mostly its path.
#pragma once

#include "commands/call.h"

enum {
    RGS_RECIPE_VERSION = 1,
    RGS_LARGEST_RECIPE = 64 << 20, // Bytes.
};

// One line, such as "clip new --name Wave", as a call of any command in the table. NULL on an error.
RgsCall *rgs_recipe_parse_line(const char *line, GError **error);

// The text of a recipe's file. NULL on an error, which starts with the path.
char *rgs_recipe_read(const char *path, GError **error);

// Runs each line as its own undo step. It stops at the first error, and the steps before that stay.
bool rgs_recipe_run(RgsDocument *document, const char *name, const char *text, RgsReport *report,
                    GError **error);

// The same result as one undo step, which holds the recipe's own lines. A failure leaves no trace. No
// transaction may be open.
bool rgs_recipe_replay(RgsDocument *document, const char *name, const char *text, RgsReport *report,
                       GError **error);

// The steps that are done, from `first_step` on, as the text of a recipe's file.
char *rgs_recipe_from_history(const RgsDocument *document, uint32_t first_step);
