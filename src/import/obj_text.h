// OBJ and MTL text, made fit for Assimp. It would keep blanks at the end of a name, and pass over a vertex
// that it cannot read, which shifts all faces after it.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Replaces the text, which is followed by a zero before and after. An error's message gives the line.
bool rgs_obj_tidy(char **data, size_t *size, GError **error);

// The first material that the OBJ uses and the MTL does not define, or NULL. Both texts are tidy.
char *rgs_obj_undefined_material(const char *model, const char *materials);
