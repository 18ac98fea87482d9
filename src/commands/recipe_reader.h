// Goes through the commands of a recipe's text.
#pragma once

#include "commands/call.h"

#define RGS_RECIPE_HEADING "# rigstep recipe "

typedef enum RgsLineKind {
    RGS_LINE_CALL,
    RGS_LINE_UNDO,
    RGS_LINE_REDO,
} RgsLineKind;

typedef struct RgsRecipeLine {
    uint32_t number; // From 1.
    RgsLineKind kind;
    RgsCall *call; // The taker's to free.
} RgsRecipeLine;

// Start it with the text and zeros.
typedef struct RgsRecipeReader {
    const char *rest;
    uint32_t number; // Of the line that was read last.
} RgsRecipeReader;

// False at the end, and on an error, which does not name the line. `error` is not NULL.
bool rgs_recipe_next(RgsRecipeReader *reader, RgsRecipeLine *line, GError **error);
