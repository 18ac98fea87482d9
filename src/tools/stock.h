// What the picker offers. The editor's settings list the kits and files of types that the user has added.
#pragma once

#include "level/catalog.h"
#include "tools/session.h"

GStrv rgs_stock_paths(GKeyFile *settings);

// Adding a path again reads it afresh. One that offers nothing is refused, with a notice. If it defines a
// type that is unknown to the level, the level takes its definitions, as an undo step.
void rgs_stock_add(RgsSession *session, GKeyFile *settings, const char *path);
void rgs_stock_forget(RgsSession *session, GKeyFile *settings, const char *path);

// All offers (RgsOffer *) but the level's own. `warnings` (char *) gains what could not be read.
GPtrArray *rgs_stock_read(GKeyFile *settings, GPtrArray *warnings);

// `category` may be NULL for any.
bool rgs_stock_matches(const RgsOffer *offer, const char *category, const char *search);
