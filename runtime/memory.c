#include "runtime/rig.h"

#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = sizeof(RgsFloatRow)
};

// The byte before the aligned memory says how far back the allocation starts.
void *rgs_allocate(const RgsAllocator *allocator, size_t count, size_t size)
{
    if (count > (SIZE_MAX - ALIGNMENT) / size)
        return NULL;
    const size_t total = count * size + ALIGNMENT;
    unsigned char *start =
        allocator->allocate ? allocator->allocate(allocator->context, total) : malloc(total);
    if (!start)
        return NULL;
    unsigned char *aligned = start + (ALIGNMENT - (uintptr_t)start % ALIGNMENT);
    aligned[-1] = (unsigned char)(aligned - start);
    return memset(aligned, 0, count * size);
}

void rgs_release(const RgsAllocator *allocator, void *memory)
{
    if (!memory)
        return;
    unsigned char *aligned = memory;
    if (!allocator->allocate)
        free(aligned - aligned[-1]);
    else if (allocator->release)
        allocator->release(allocator->context, aligned - aligned[-1]);
}
