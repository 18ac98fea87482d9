// The built-in levels.
#include "commands/levels.h"

#include "commands/recipe.h"
#include "level/level.h"

#include "belt-works.rigstep.h"
#include "first-door.rigstep.h"
#include "opposites.rigstep.h"

const RgsBuiltInLevel rgs_built_in_levels[] = {
    {"first-door", "First Door", "Push a crate onto the button to hold the door open.", first_door_rigstep},
    {"opposites", "Opposites", "Flip a magnet to draw a crate through a force field.", opposites_rigstep},
    {"belt-works", "Belt Works", "Three rooms, two belts and a field, in the right order.",
     belt_works_rigstep},
    {0},
};

bool rgs_built_in_level_build(const RgsBuiltInLevel *level, RgsDocument *document, GError **error)
{
    g_autoptr(RgsReport) report = rgs_report_new();
    return rgs_recipe_run(document, level->name, level->recipe, report, error);
}

RgsDocument *rgs_built_in_level_open(const RgsBuiltInLevel *level, GError **error)
{
    g_autoptr(RgsDocument) document = rgs_level_new();
    rgs_document_begin(document);
    if (!rgs_built_in_level_build(level, document, error))
        return NULL;
    rgs_document_commit(document, "Open", NULL);
    rgs_document_forget_history(document);
    return g_steal_pointer(&document);
}
