// How people name objects: `hips`, `@3`, or `Armature/hips`. The index in `@3` is the object's place in the
// file as it was opened; new objects count on from there.
#pragma once

#include "document/document.h"

// RGS_NONE, with an error that suggests the nearest name or lists the matches, unless exactly one is meant.
RgsId rgs_names_find(const RgsDocument *document, RgsKind kind, const char *text, GError **error);

// The shortest text for which rgs_names_find gives `id`: its name, else a path, else `@INDEX`.
char *rgs_names_address(const RgsDocument *document, RgsId id);

// The object's name, or `@INDEX` if it has none. Quick, but two objects may share it.
char *rgs_names_label(const RgsDocument *document, RgsId id);

// The first object of that kind with that name, however its accents are encoded, or RGS_NONE.
RgsId rgs_names_first(const RgsDocument *document, RgsKind kind, const char *name);

// `wanted` if no object of that kind has it, else `wanted_2`, `wanted_3` and so on.
char *rgs_names_unused(const RgsDocument *document, RgsKind kind, const char *wanted);

// Finds the likeliest meaning of a misspelt word: start it with the word, and offer it every right one.
typedef struct RgsSuggestion {
    const char *typed;
    const char *best; // NULL while nothing is near.
    size_t distance;
} RgsSuggestion;

void rgs_suggestion_offer(RgsSuggestion *suggestion, const char *candidate);

void rgs_suggestion_offer_names(RgsSuggestion *suggestion, const RgsDocument *document, RgsKind kind);

// "; did you mean 'hips'?", or "".
char *rgs_suggestion_text(const RgsSuggestion *suggestion);
