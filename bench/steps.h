// Timing the editor's work one step at a time.
#pragma once

#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

// Of the processor, so that other programs do not count.
static inline double milliseconds(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static inline int by_size(const void *a, const void *b)
{
    const double *numbers[] = {a, b};
    return (*numbers[0] > *numbers[1]) - (*numbers[0] < *numbers[1]);
}

// It sorts them.
static inline double median_of(double *costs, size_t count)
{
    qsort(costs, count, sizeof *costs, by_size);
    return costs[count / 2];
}
