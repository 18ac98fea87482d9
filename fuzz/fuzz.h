// What the fuzz targets share. `libfuzzer.c` drives them by coverage, and `fuzz_test.c` by a seed.
#pragma once

#include "commands/call.h"

typedef enum FuzzShape {
    FUZZ_BINARY,
    FUZZ_TEXT,
    FUZZ_JSON, // Also inside a GLB.
} FuzzShape;

typedef struct FuzzTarget {
    const char *name;
    FuzzShape shape;
    uint32_t test_runs;             // Mutated inputs in the seeded test.
    void (*seed)(GPtrArray *seeds); // Adds sound files (GBytes).
    // Whether the reader took the input, which a zero byte follows. It aborts on a fault.
    bool (*run)(GBytes *input);
} FuzzTarget;

extern const FuzzTarget fuzz_gltf, fuzz_bvh, fuzz_fbx, fuzz_image, fuzz_rgs, fuzz_recipe, fuzz_item,
    fuzz_types, fuzz_profile, fuzz_mapping, fuzz_tags, fuzz_baseline, fuzz_settings;

// Ended by NULL.
extern const FuzzTarget *const fuzz_targets[];

// Runs one input, and removes the files that it left.
bool fuzz_run(const FuzzTarget *target, const void *data, size_t size);

// ---- The scratch folder

// Makes it the working folder and the user's folders. Rigstep's readers and writers then reach no other.
void fuzz_scratch_enter(void);
void fuzz_scratch_leave(void);

// Removes all but the files that were kept, which are read-only.
void fuzz_scratch_sweep(void);
void fuzz_keep(const char *path, GBytes *bytes);

void fuzz_write(const char *path, GBytes *bytes);

// ---- Seeds and jobs

GBytes *fuzz_text(const char *text);
// ' stands for ".
GBytes *fuzz_json(const char *text);

// A figure of 17 joints that walks for four frames, as BVH and as a document.
GBytes *fuzz_figure_text(void);
RgsDocument *fuzz_figure(void);
// The demo character with few triangles.
RgsDocument *fuzz_demo(void);
GBytes *fuzz_png(void);
// A GLB with one of each thing that Rigstep reads and does not write.
GBytes *fuzz_sampler_glb(void);

// Runs a command's line, which may fail.
bool fuzz_try(RgsDocument *document, const char *line);
// Runs a recipe, which must succeed.
void fuzz_do(RgsDocument *document, const char *recipe);

// Evaluates and draws the document, and saves it. What is saved must open again. `turn` picks the container.
void fuzz_show_and_save(const RgsDocument *document, uint32_t turn);
// The same after one of the commands, which `turn` picks too.
void fuzz_work_on(RgsDocument *document, uint32_t turn);

// ---- Mutation

// What a target's seeds are made of.
typedef struct FuzzStock {
    const FuzzTarget *target;
    GPtrArray *seeds;   // GBytes
    GPtrArray *words;   // char *
    GPtrArray *lines;   // char *
    GPtrArray *objects; // json_t
} FuzzStock;

FuzzStock *fuzz_stock_new(const FuzzTarget *target);
void fuzz_stock_free(FuzzStock *stock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FuzzStock, fuzz_stock_free)

// A change that keeps the input's structure, so that it gets past the syntax.
GBytes *fuzz_mutate(const FuzzStock *stock, GBytes *input, GRand *random);
void fuzz_mutate_json(const FuzzStock *stock, json_t *root, GRand *random);

// The objects and arrays within `value`, itself included.
void fuzz_list_containers(json_t *value, GPtrArray *containers);

// A number at which arithmetic or a limit is apt to go wrong.
double fuzz_odd_number(GRand *random);

static inline uint32_t fuzz_below(GRand *random, size_t count)
{
    return count > 0 ? (uint32_t)(g_rand_int(random) % count) : 0;
}

static inline void *fuzz_any(GRand *random, const GPtrArray *array)
{
    return array->pdata[fuzz_below(random, array->len)];
}
