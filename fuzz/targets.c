#include "fuzz.h"

#include <string.h>

const FuzzTarget *const fuzz_targets[] = {
    &fuzz_gltf,  &fuzz_bvh,     &fuzz_fbx,     &fuzz_image, &fuzz_rgs,      &fuzz_recipe,   &fuzz_item,
    &fuzz_types, &fuzz_profile, &fuzz_mapping, &fuzz_tags,  &fuzz_baseline, &fuzz_settings, NULL,
};

bool fuzz_run(const FuzzTarget *target, const void *data, size_t size)
{
    // No larger than a file's bytes are, so that the sanitizer sees a read past the end.
    char *copy = g_malloc0(size + 1);
    if (size > 0)
        memcpy(copy, data, size);
    g_autoptr(GBytes) input = g_bytes_new_take(copy, size);
    const bool is_taken = target->run(input);
    fuzz_scratch_sweep();
    return is_taken;
}
