// The runtime reads no files: a game hands it bytes from wherever it keeps them.
#pragma once

#include <rigstep/runtime.h>
#include <stdio.h>
#include <stdlib.h>

static inline RgsRig *read_rig(const char *path)
{
    static char bytes[1 << 26];
    FILE *file = path ? fopen(path, "rb") : NULL;
    RgsLoadError error = {.message = "Name an .rgs file that can be read."};
    RgsRig *rig = file ? rgs_rig_load(bytes, fread(bytes, 1, sizeof bytes, file), NULL, &error) : NULL;
    if (file)
        fclose(file);
    if (!rig)
        fprintf(stderr, "%s\n", error.message);
    return rig;
}
