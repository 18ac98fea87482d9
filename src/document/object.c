// How each kind of object starts, is copied and ends.
#include "document/object_private.h"

#include "document/accessor.h"
#include "document/clip.h"
#include "document/material.h"
#include "document/mesh.h"
#include "document/node.h"
#include "document/shot.h"

static GArray *new_array(size_t element_size)
{
    return g_array_new(FALSE, TRUE, (guint)element_size);
}

static void share_bytes(GBytes *bytes)
{
    if (bytes)
        g_bytes_ref(bytes);
}

static void start_node(void *object)
{
    RgsNode *node = object;
    node->children = rgs_ids_new();
    node->rest = RGS_TRANSFORM_IDENTITY;
    node->visible = true;
    node->weights = new_array(sizeof(float));
    node->instances = new_array(sizeof(mat4s));
    node->customs = new_array(sizeof(RgsCustom));
    node->flags = new_array(sizeof(RgsChannelFlags));
}

static void detach_node(void *object)
{
    RgsNode *node = object;
    node->children = g_array_copy(node->children);
    node->weights = g_array_copy(node->weights);
    node->instances = g_array_copy(node->instances);
    node->customs = g_array_copy(node->customs);
    node->flags = g_array_copy(node->flags);
    json_incref(node->placable);
    if (node->control)
        node->control = g_atomic_rc_box_acquire((void *)node->control);
}

static void end_node(void *object)
{
    RgsNode *node = object;
    g_array_unref(node->children);
    g_array_unref(node->weights);
    g_array_unref(node->instances);
    g_array_unref(node->customs);
    g_array_unref(node->flags);
    json_decref(node->placable);
    if (node->control)
        g_atomic_rc_box_release((void *)node->control);
}

static void start_scene(void *object)
{
    ((RgsScene *)object)->roots = rgs_ids_new();
}

static void detach_scene(void *object)
{
    RgsScene *scene = object;
    scene->roots = g_array_copy(scene->roots);
}

static void end_scene(void *object)
{
    g_array_unref(((RgsScene *)object)->roots);
}

static void start_skin(void *object)
{
    ((RgsSkin *)object)->joints = rgs_ids_new();
}

static void detach_skin(void *object)
{
    RgsSkin *skin = object;
    skin->joints = g_array_copy(skin->joints);
    share_bytes(skin->inverse_binds);
}

static void end_skin(void *object)
{
    RgsSkin *skin = object;
    g_array_unref(skin->joints);
    g_bytes_unref(skin->inverse_binds);
}

static void clear_primitive(void *primitive)
{
    g_array_unref(((RgsPrimitive *)primitive)->attributes);
}

static void start_mesh(void *object)
{
    RgsMesh *mesh = object;
    mesh->primitives = new_array(sizeof(RgsPrimitive));
    g_array_set_clear_func(mesh->primitives, clear_primitive);
    mesh->target_names = g_ptr_array_new_with_free_func(g_free);
}

static void detach_mesh(void *object)
{
    RgsMesh *mesh = object;
    const RgsMesh shared = *mesh;
    start_mesh(mesh);
    for (uint32_t i = 0; i < shared.primitives->len; i++) {
        RgsPrimitive primitive = g_array_index(shared.primitives, RgsPrimitive, i);
        primitive.attributes = g_array_copy(primitive.attributes);
        g_array_append_val(mesh->primitives, primitive);
    }
    for (uint32_t i = 0; i < shared.target_names->len; i++)
        g_ptr_array_add(mesh->target_names, g_strdup(shared.target_names->pdata[i]));
}

static void end_mesh(void *object)
{
    RgsMesh *mesh = object;
    g_array_unref(mesh->primitives);
    g_ptr_array_unref(mesh->target_names);
}

static void start_clip(void *object)
{
    RgsClip *clip = object;
    clip->tracks = new_array(sizeof(RgsTrack));
    g_array_set_clear_func(clip->tracks, (GDestroyNotify)rgs_track_clear);
    clip->events = new_array(sizeof(RgsClipEvent));
}

static void detach_clip(void *object)
{
    RgsClip *clip = object;
    const RgsClip shared = *clip;
    start_clip(clip);
    rgs_shot_ref(clip->shot);
    g_array_append_vals(clip->events, shared.events->data, shared.events->len);
    g_array_set_size(clip->tracks, shared.tracks->len);
    for (uint32_t i = 0; i < shared.tracks->len; i++)
        g_array_index(clip->tracks, RgsTrack, i) = rgs_track_copy(rgs_clip_track(&shared, i));
}

static void end_clip(void *object)
{
    g_array_unref(((RgsClip *)object)->tracks);
    g_array_unref(((RgsClip *)object)->events);
    rgs_shot_unref(((RgsClip *)object)->shot);
}

static void start_material(void *object)
{
    *(RgsMaterial *)object = rgs_material_default;
}

static void detach_image(void *object)
{
    share_bytes(((RgsImage *)object)->bytes);
}

static void end_image(void *object)
{
    g_bytes_unref(((RgsImage *)object)->bytes);
}

static void detach_accessor(void *object)
{
    const RgsAccessor *accessor = object;
    share_bytes(accessor->data.bytes);
    share_bytes(accessor->sparse.indices.bytes);
    share_bytes(accessor->sparse.values.bytes);
}

static void end_accessor(void *object)
{
    const RgsAccessor *accessor = object;
    g_bytes_unref(accessor->data.bytes);
    g_bytes_unref(accessor->sparse.indices.bytes);
    g_bytes_unref(accessor->sparse.values.bytes);
}

typedef struct KindTraits {
    const char *name;
    size_t size;
    void (*start)(void *object);
    void (*detach)(void *object); // Makes a bytewise copy own what it points to.
    void (*end)(void *object);
} KindTraits;

static const KindTraits traits[RGS_KIND_COUNT] = {
    [RGS_KIND_NODE] = {"node", sizeof(RgsNode), start_node, detach_node, end_node},
    [RGS_KIND_SCENE] = {"scene", sizeof(RgsScene), start_scene, detach_scene, end_scene},
    [RGS_KIND_MESH] = {"mesh", sizeof(RgsMesh), start_mesh, detach_mesh, end_mesh},
    [RGS_KIND_SKIN] = {"skin", sizeof(RgsSkin), start_skin, detach_skin, end_skin},
    [RGS_KIND_CLIP] = {"clip", sizeof(RgsClip), start_clip, detach_clip, end_clip},
    [RGS_KIND_MATERIAL] = {"material", sizeof(RgsMaterial), start_material, NULL, NULL},
    [RGS_KIND_TEXTURE] = {"texture", sizeof(RgsTexture), NULL, NULL, NULL},
    [RGS_KIND_IMAGE] = {"image", sizeof(RgsImage), NULL, detach_image, end_image},
    [RGS_KIND_ACCESSOR] = {"accessor", sizeof(RgsAccessor), NULL, detach_accessor, end_accessor},
};

const char *rgs_kind_name(RgsKind kind)
{
    return traits[kind].name;
}

RgsObject *rgs_object_new(RgsId id, const char *name)
{
    const KindTraits *kind = &traits[rgs_id_kind(id)];
    RgsObject *object = g_atomic_rc_box_alloc0(kind->size);
    if (kind->start)
        kind->start(object);
    *object = (RgsObject){.id = id, .name = g_strdup(name)};
    return object;
}

RgsObject *rgs_object_copy(const RgsObject *object)
{
    const KindTraits *kind = &traits[rgs_id_kind(object->id)];
    RgsObject *copy = g_atomic_rc_box_dup(kind->size, (RgsObject *)object);
    copy->name = g_strdup(object->name);
    json_incref(copy->source);
    if (kind->detach)
        kind->detach(copy);
    return copy;
}

const RgsObject *rgs_object_ref(const RgsObject *object)
{
    return g_atomic_rc_box_acquire((RgsObject *)object);
}

static void end_object(void *data)
{
    RgsObject *object = data;
    const KindTraits *kind = &traits[rgs_id_kind(object->id)];
    if (kind->end)
        kind->end(object);
    g_free(object->name);
    json_decref(object->source);
}

void rgs_object_unref(const void *object)
{
    if (object)
        g_atomic_rc_box_release_full((void *)object, end_object);
}

void rgs_object_set_name(RgsObject *object, const char *name)
{
    g_autofree char *old = object->name;
    object->name = g_strdup(name);
}

GArray *rgs_ids_new(void)
{
    return new_array(sizeof(RgsId));
}

int rgs_ids_find(const GArray *ids, RgsId id)
{
    for (uint32_t i = 0; i < ids->len; i++) {
        if (rgs_ids_at(ids, i) == id)
            return (int)i;
    }
    return -1;
}
