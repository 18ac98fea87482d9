// Samples an FBX file's takes into tracks.
#include "import/fbx/model.h"

#include "document/clip.h"
#include "document/error.h"
#include "import/fbx/properties.h"

#include <string.h>

enum {
    MOST_FRAMES = 1000000,
    PARENT_SCALING = RGS_FBX_PART_COUNT
};

typedef struct Sampling {
    RgsImport *import;
    RgsFbxTake take;
    const RgsFbxModel *model;
    GArray *tracks;
    // Of the properties at hand.
    GArray *moments;
    float *times;
} Sampling;

// False if none of the properties is keyed.
static bool choose_moments(Sampling *sampling, const RgsFbxKeyed *const *keyed, size_t count)
{
    const char *name = rgs_import_name(sampling->import, sampling->model->object->node);
    bool is_keyed = false;
    for (size_t i = 0; i < 3 * count; i++) {
        const RgsFbxCurve *curve = keyed[i / 3] ? keyed[i / 3]->curves[i % 3] : NULL;
        is_keyed |= keyed[i / 3] != NULL;
        if (curve && curve->is_guessed)
            rgs_import_flag(sampling->import, RGS_FEATURE_TANGENTS, name);
        if (curve && curve->is_extrapolated)
            rgs_import_flag(sampling->import, RGS_FEATURE_EXTRAPOLATION, name);
    }
    if (!is_keyed)
        return false;
    g_clear_pointer(&sampling->moments, g_array_unref);
    sampling->moments = rgs_fbx_take_moments(&sampling->take, keyed, count);
    sampling->times = g_renew(float, sampling->times, sampling->moments->len);
    for (uint32_t i = 0; i < sampling->moments->len; i++)
        sampling->times[i] = (float)(g_array_index(sampling->moments, double, i) - sampling->take.start);
    return true;
}

static void add_track(const Sampling *sampling, RgsProperty property, uint32_t width, float *values)
{
    rgs_import_add_track(sampling->tracks, sampling->model->object->node, property, width,
                         sampling->moments->len, sampling->times, values);
}

static void sample_transform(Sampling *sampling)
{
    const RgsFbxModel *model = sampling->model, *parent = model->parent;
    const RgsFbxKeyed *keyed[RGS_FBX_PART_COUNT + 1] = {0};
    for (RgsFbxPart part = 0; part < RGS_FBX_PART_COUNT; part++)
        keyed[part] = rgs_fbx_take_find(&sampling->take, model->object, rgs_fbx_part_names[part]);
    if (parent && model->inheritance != RGS_FBX_INHERITS_ALL)
        keyed[PARENT_SCALING] =
            rgs_fbx_take_find(&sampling->take, parent->object, rgs_fbx_part_names[RGS_FBX_SCALING]);
    if (!choose_moments(sampling, keyed, G_N_ELEMENTS(keyed)))
        return;
    const uint32_t count = sampling->moments->len;
    g_autofree vec3s *translations = g_new(vec3s, count);
    g_autofree versors *rotations = g_new(versors, count);
    g_autofree vec3s *scales = g_new(vec3s, count);
    for (uint32_t i = 0; i < count; i++) {
        const double time = g_array_index(sampling->moments, double, i);
        vec3s parts[RGS_FBX_PART_COUNT];
        for (RgsFbxPart part = 0; part < RGS_FBX_PART_COUNT; part++)
            parts[part] = rgs_fbx_keyed_sample(keyed[part], time, model->parts[part]);
        const vec3s above = rgs_fbx_keyed_sample(keyed[PARENT_SCALING], time,
                                                 parent ? parent->parts[RGS_FBX_SCALING] : glms_vec3_one());
        const RgsTransform local = rgs_fbx_model_transform(sampling->import, model, parts, above);
        translations[i] = local.translation;
        rotations[i] = local.rotation;
        scales[i] = local.scale;
    }
    add_track(sampling, RGS_PROPERTY_TRANSLATION, 3, (float *)translations);
    add_track(sampling, RGS_PROPERTY_ROTATION, 4, (float *)rotations);
    add_track(sampling, RGS_PROPERTY_SCALE, 3, (float *)scales);
}

static float sample_number(const Sampling *sampling, const RgsFbxKeyed *keyed, size_t moment, float rest)
{
    return rgs_fbx_keyed_sample(keyed, g_array_index(sampling->moments, double, moment), (vec3s){.x = rest})
        .x;
}

static void sample_weights(Sampling *sampling, const RgsNode *node)
{
    const GPtrArray *channels = sampling->model->channels;
    const uint32_t width = channels->len;
    g_autofree const RgsFbxKeyed **keyed = g_new(const RgsFbxKeyed *, width);
    for (uint32_t i = 0; i < width; i++)
        keyed[i] = rgs_fbx_take_find(&sampling->take, channels->pdata[i], "DeformPercent");
    if (width == 0 || !choose_moments(sampling, keyed, width))
        return;
    g_autofree float *weights = g_new(float, (size_t)width * sampling->moments->len);
    for (size_t i = 0; i < (size_t)width * sampling->moments->len; i++)
        weights[i] = sample_number(sampling, keyed[i % width], i / width,
                                   100 * g_array_index(node->weights, float, i % width)) /
                     100;
    add_track(sampling, RGS_PROPERTY_WEIGHTS, width, weights);
}

// Maya keys it along with all else, so only a change is worth glTF's extension.
static void sample_visibility(Sampling *sampling, const RgsNode *node)
{
    const RgsFbxKeyed *keyed = rgs_fbx_take_find(&sampling->take, sampling->model->object, "Visibility");
    if (!rgs_fbx_object_is(sampling->model->object, "Model", "Mesh") || node->children->len > 0 ||
        !choose_moments(sampling, &keyed, 1))
        return;
    g_autofree float *shown = g_new(float, sampling->moments->len);
    bool changes = false;
    for (uint32_t i = 0; i < sampling->moments->len; i++) {
        shown[i] = sample_number(sampling, keyed, i, node->visible) != 0 ? 1 : 0;
        changes |= (shown[i] != 0) != node->visible;
    }
    if (changes)
        add_track(sampling, RGS_PROPERTY_VISIBILITY, 1, shown);
}

static bool read_take(RgsImport *import, const RgsFbx *fbx, const RgsFbxObject *stack,
                      const GPtrArray *models, GError **error)
{
    g_autofree char *name = rgs_fbx_name(stack);
    Sampling sampling = {.import = import, .tracks = g_array_new(FALSE, FALSE, sizeof(RgsTrack))};
    if (!rgs_fbx_take_read(&sampling.take, stack, rgs_fbx_clock(fbx)))
        return rgs_fail(error, RGS_ERROR_INVALID, "it is damaged: a curve of the take '%s' cannot be read",
                        name);
    if (sampling.take.has_layers)
        rgs_import_flag(import, RGS_FEATURE_LAYERS, name);
    if (sampling.take.end - sampling.take.start > MOST_FRAMES * sampling.take.clock.frame)
        return rgs_fail(error, RGS_ERROR_LIMIT, "the take '%s' is longer than the limit of %d frames", name,
                        MOST_FRAMES);
    for (uint32_t i = 0; i < models->len && sampling.take.start <= sampling.take.end; i++) {
        sampling.model = models->pdata[i];
        sample_transform(&sampling);
        sample_weights(&sampling, rgs_node_at(import->document, i));
        sample_visibility(&sampling, rgs_node_at(import->document, i));
    }
    rgs_fbx_flag_keyed_properties(import, fbx, &sampling.take);
    rgs_import_add_clip(import, name, sampling.tracks);
    return true;
}

// Blender calls a take "Armature|Walk". The prefix goes if all have the same.
static void shorten_names(RgsDocument *document)
{
    const uint32_t count = rgs_document_slots(document, RGS_KIND_CLIP);
    const char *first = count > 0 ? rgs_clip_at(document, 0)->object.name : "", *bar = strrchr(first, '|');
    const size_t length = bar ? (size_t)(bar + 1 - first) : 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *name = rgs_clip_at(document, i)->object.name;
        if (strncmp(name, first, length) != 0 || !name[length])
            return;
    }
    for (uint32_t i = 0; i < count; i++) {
        RgsObject *clip = rgs_document_edit(document, rgs_id_make(RGS_KIND_CLIP, i));
        g_autofree char *name = g_strdup(clip->name + length);
        rgs_object_set_name(clip, name);
    }
}

bool rgs_fbx_read_takes(RgsImport *import, const RgsFbx *fbx, const GPtrArray *models, GError **error)
{
    for (uint32_t i = 0; i < fbx->objects->len; i++) {
        const RgsFbxObject *object = fbx->objects->pdata[i];
        if (rgs_fbx_object_is(object, "AnimationStack", NULL) &&
            !read_take(import, fbx, object, models, error))
            return false;
    }
    shorten_names(import->document);
    return true;
}
