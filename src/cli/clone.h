// The git clone that Rigstep was installed from. Nothing here overwrites a change of the user's.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct RgsClone {
    const char *folder;
    char *head;   // The commit that was checked out when it was fetched.
    char *newest; // That of its upstream branch, unless the clone is only ahead of it.
} RgsClone;

// The one call in Rigstep that uses the network. It changes no file of the working tree.
bool rgs_clone_fetch(RgsClone *clone, const char *folder, GError **error);

// The commits that the newest has and `commit` lacks, newest first: a line "HASH SUBJECT" each.
GStrv rgs_clone_news(const RgsClone *clone, const char *commit, GError **error);

// False if there are local changes, or local commits that the newest lacks.
bool rgs_clone_can_advance(const RgsClone *clone, GError **error);

// Checks out the newest commit, and `head` again.
bool rgs_clone_advance(const RgsClone *clone, GError **error);
bool rgs_clone_go_back(const RgsClone *clone, GError **error);

void rgs_clone_clear(RgsClone *clone);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RgsClone, rgs_clone_clear)
