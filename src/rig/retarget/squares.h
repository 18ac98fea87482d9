// Linear least squares for wishes that each tie unknowns with near numbers. Time and memory grow in step with
// the count of unknowns.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct RgsSquares {
    size_t count;
    size_t reach;    // How far apart two unknowns of one wish may be.
    double *normals; // For each unknown, its products with the `reach` before it and with itself.
    double *values;
} RgsSquares;

typedef struct RgsTerm {
    size_t unknown;
    float factor;
} RgsTerm;

RgsSquares rgs_squares_make(size_t count, size_t reach);
void rgs_squares_clear(RgsSquares *squares);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RgsSquares, rgs_squares_clear)

// The terms, in rising order of their unknowns, should add up to `sum`. A miss costs `weight` times its
// square.
void rgs_squares_wish(const RgsSquares *squares, const RgsTerm *terms, size_t count, double sum,
                      double weight);

// Leaves the cheapest unknowns in `values`. False if the wishes do not settle them, or are not finite.
bool rgs_squares_solve(const RgsSquares *squares);
