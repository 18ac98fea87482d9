#include "rig/retarget/squares.h"

#include <math.h>

RgsSquares rgs_squares_make(size_t count, size_t reach)
{
    return (RgsSquares){count, reach, g_new0(double, count *(reach + 1)), g_new0(double, count)};
}

void rgs_squares_clear(RgsSquares *squares)
{
    g_free(squares->normals);
    g_free(squares->values);
}

// Indexed by unknown, from first_of(row) to `row`.
static double *row_of(const RgsSquares *squares, size_t row)
{
    return squares->normals + (row + 1) * squares->reach;
}

static size_t first_of(const RgsSquares *squares, size_t row)
{
    return row - MIN(row, squares->reach);
}

void rgs_squares_wish(const RgsSquares *squares, const RgsTerm *terms, size_t count, double sum,
                      double weight)
{
    for (size_t i = 0; i < count; i++) {
        double *row = row_of(squares, terms[i].unknown);
        const double factor = weight * terms[i].factor;
        for (size_t k = 0; k <= i; k++)
            row[terms[k].unknown] += factor * terms[k].factor;
        squares->values[terms[i].unknown] += factor * sum;
    }
}

static double dot(const double *a, const double *b, size_t from, size_t to)
{
    double sum = 0;
    for (size_t i = from; i < to; i++)
        sum += a[i] * b[i];
    return sum;
}

// By Cholesky's method. The diagonal is left inverted.
bool rgs_squares_solve(const RgsSquares *squares)
{
    double *values = squares->values;
    for (size_t i = 0; i < squares->count; i++) {
        double *row = row_of(squares, i);
        const size_t first = first_of(squares, i);
        for (size_t k = first; k < i; k++)
            row[k] = (row[k] - dot(row, row_of(squares, k), first, k)) * row_of(squares, k)[k];
        row[i] = 1 / sqrt(row[i] - dot(row, row, first, i));
        values[i] = (values[i] - dot(row, values, first, i)) * row[i];
        if (!isfinite(values[i]))
            return false;
    }
    for (size_t i = squares->count; i-- > 0;) {
        const double *row = row_of(squares, i);
        values[i] *= row[i];
        for (size_t k = first_of(squares, i); k < i; k++)
            values[k] -= row[k] * values[i];
    }
    return true;
}
